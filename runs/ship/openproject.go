package ship

func openprojectCommands() []Command { return nil }
