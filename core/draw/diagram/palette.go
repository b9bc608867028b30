package diagram

// ink is a colour in both themes. No two share a light value, because the
// automatic theme finds elements by it.
type ink struct{ light, dark string }

var (
	none      = ink{"none", "none"}
	paper     = ink{"#ffffff", "#0d1117"}
	plain     = ink{"#1f2328", "#e6edf3"}
	muted     = ink{"#57606a", "#a6b0bb"}
	edge      = ink{"#7d8590", "#768390"}
	shade     = ink{"#f3f4f6", "#1c222b"}
	highlight = ink{"#fff7e0", "#2b2410"}
	caution   = ink{"#7d4e00", "#e8bd5a"}
	good      = ink{"#0f6b3c", "#6fdd8b"}
	bad       = ink{"#b3261e", "#ff9d94"}
)

// hue tells owners apart at a glance. Their names are always written too.
type hue struct{ line, wash ink }

var (
	classHue   = hue{ink{"#1558b8", "#8cc2ff"}, ink{"#e0ecfd", "#12294a"}}
	unknownHue = hue{muted, shade}

	categoryHues = [...]hue{
		{ink{"#7333b5", "#d2b0ff"}, ink{"#f0e4fc", "#2e1f4a"}},
		{ink{"#046b50", "#63dcb3"}, ink{"#daf3e9", "#0d3228"}},
		{ink{"#9a4400", "#ffb77a"}, ink{"#ffe9d6", "#40230c"}},
		{ink{"#a81f6b", "#ffa3d3"}, ink{"#fde3f0", "#43172f"}},
		{ink{"#00647d", "#72d6ee"}, ink{"#d9f1f8", "#0b303b"}},
	}
)
