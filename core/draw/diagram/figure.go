package diagram

// Figure is a picture and all that a front end shows around it, in the view's language.
type Figure struct {
	SVG    string `json:"svg"`
	Width  int    `json:"width"`
	Height int    `json:"height"`

	// Side, Array, Runtime and Mode are the view's, with defaults filled in.
	Side     string   `json:"side"`
	Array    string   `json:"array"`
	Runtime  string   `json:"runtime"`
	Mode     string   `json:"mode"`
	Sides    []Choice `json:"sides"`
	Arrays   []Choice `json:"arrays"`
	Runtimes []Choice `json:"runtimes"`
	Modes    []Choice `json:"modes"`
	// Selectors are offered for sending, the colliding ones first.
	Selectors []string `json:"selectors"`

	// At is the current step. First, Previous and Next are where the stepper's buttons lead.
	At       Position  `json:"at"`
	First    Position  `json:"first"`
	Previous *Position `json:"previous,omitempty"`
	Next     *Position `json:"next,omitempty"`
	Tracks   []Track   `json:"tracks"`
	// Steps are the titles of the current call's steps.
	Steps []string `json:"steps"`

	// Panels explain the current step, one a runtime.
	Panels  []Panel  `json:"panels"`
	Notices []Notice `json:"notices"`
	// Description is the picture in words, a paragraph each.
	Description []string `json:"description"`
}

// Choice is one value of a control.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
	// Count is the number of lists, for a side or an array.
	Count int `json:"count,omitempty"`
}

// Track is what really happens, or the replay.
type Track struct {
	Track     string `json:"track"`
	Label     string `json:"label"`
	CallCount int    `json:"callCount"`
	// Calls are the first, the last and those around the current one.
	Calls []Call `json:"calls"`
}

// Call names a call of attachLists.
type Call struct {
	Call  int    `json:"call"`
	Label string `json:"label"`
}

// Panel is a step's caption and pseudo-code.
type Panel struct {
	Title     string     `json:"title"`
	Text      string     `json:"text"`
	CodeTitle string     `json:"codeTitle"`
	Code      []CodeLine `json:"code"`
}

// CodeLine is a line of pseudo-code.
type CodeLine struct {
	Text    string `json:"text"`
	Current bool   `json:"current"`
}

// Notice is something to know before trusting the picture.
type Notice struct {
	// Kind is "info", "assumption", "warning" or "whatif".
	Kind   string  `json:"kind"`
	Text   string  `json:"text"`
	Action *Action `json:"action,omitempty"`
	// Above puts it before the picture. The others follow it, since the picture's heading sums them up.
	Above bool `json:"above,omitempty"`
}

// Action is a notice's button. It switches to Runtime or, with none, ends the what-if.
type Action struct {
	Label   string `json:"label"`
	Runtime string `json:"runtime,omitempty"`
}
