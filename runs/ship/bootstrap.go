package ship

func bootstrapCommands() []Command { return nil }
