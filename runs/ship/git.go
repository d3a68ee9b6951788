package ship

func gitCommands() []Command { return nil }
