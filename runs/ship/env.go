package ship

func envCommands() []Command { return nil }
