package web

// icons are strokes on a grid of 16.
var icons = map[string]string{
	"overview":  "M1.5 8h2.8l1.9-5 3.6 10 1.9-5h2.8",
	"lanes":     "M2 3.5h7M5 8h9M3.5 12.5h6",
	"cost":      "M8 1.5v13M11 4.8C10.5 3.9 9.4 3.4 8 3.4 6.3 3.4 5 4.3 5 5.6c0 3.1 6.2 1.5 6.2 4.7 0 1.4-1.4 2.3-3.2 2.3-1.6 0-2.8-.6-3.3-1.7",
	"recovery":  ring + "M8 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M3.6 3.6l2.6 2.6M12.4 3.6 9.8 6.2M3.6 12.4l2.6-2.6M12.4 12.4 9.8 9.8",
	"workflows": "M2 2h4.5v4.5H2zM9.5 9.5H14V14H9.5zM4.25 6.5v3.25a2 2 0 0 0 2 2H9.5",
	"history":   ring + "M8 4.8V8l2.2 1.4",
	"setup":     "M2 4.5h6M12 4.5h2M2 11.5h2M8 11.5h6M10 2.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4M6 9.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
	"plus":      "M8 3v10M3 8h10",
	"park":      "M5.5 3.5v9M10.5 3.5v9",
	"stop":      "M4 4h8v8H4z",
	"resume":    "M5 3l8 5-8 5z",
	"again":     "M13.5 8a5.5 5.5 0 1 1-1.8-4.1L13.5 5.5M13.5 2v3.5H10",
	"folder":    "M2 4a1 1 0 0 1 1-1h3l1.5 2H13a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1z",
	"branch":    "M4.5 2v8.5M4.5 10.5a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5M11.5 2.5a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5M11.5 6c0 3-3 3-7 3.5",
	"download":  "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
	"bell":      "M4 6.5a4 4 0 0 1 8 0c0 3 1.2 4.5 1.2 4.5H2.8S4 9.5 4 6.5M6.5 13.5h3",
	"keys":      "M1.5 4h13v8h-13zM4.5 6.7h0M8 6.7h0M11.5 6.7h0M5.5 9.5h5",
	"chevron":   "M6 3.5 10.5 8 6 12.5",
	"down":      "M8 3v10M4 9l4 4 4-4",
	"close":     "M4 4l8 8M12 4l-8 8",

	// The signs of a run's standing differ in shape as well as in colour.
	"running":   "M8 1.75A6.25 6.25 0 1 1 1.75 8",
	"starting":  ring,
	"waiting":   ring + "M8 4.8V8l2.2 1.4",
	"landing":   ring + "M8 5v6M5.6 8.6 8 11l2.4-2.4",
	"asking":    ring + "M6.2 6.4a1.85 1.85 0 1 1 2.6 1.7c-.5.25-.8.5-.8 1M8 11.3h0",
	"parked":    ring + "M6.5 5.8v4.4M9.5 5.8v4.4",
	"completed": ring + "M5.3 8.2l1.9 1.9 3.5-4",
	"kept":      "M8 2 14.5 13.5h-13zM8 6.5v3M8 11.6h0",
	"failed":    ring + "M6 6l4 4M10 6l-4 4",
	"stopped":   ring + "M6.3 6.3h3.4v3.4H6.3z",
}

const ring = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5"

// sections are the navigation's entries. key follows g on the keyboard.
var sections = []struct{ path, label, icon, key string }{
	{"/", "Overview", "overview", "o"},
	{"/lanes", "Lanes", "lanes", "l"},
	{"/cost", "Cost", "cost", "c"},
	{"/recovery", "Recovery", "recovery", "r"},
	{"/workflows", "Workflows", "workflows", "w"},
	{"/history", "History", "history", "h"},
	{"/setup", "Setup", "setup", "s"},
}
