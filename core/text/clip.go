package text

// Clip shortens what a user wrote to one line, for a message that quotes it.
func Clip(written string) string {
	const limit = 120
	if runes := []rune(written); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return written
}
