package main

import "fmt"

// The results are a Markdown table, printed a line at a time.
const tableHead = `| Row | Input | catscan | Against | Result | Target | Met |
|---|---|---|---|---|---|---|`

// line is a row and an input, to which results are added.
type line struct{ row, input string }

func (l line) print(ours, against, result, target string, met bool) {
	verdict := map[bool]string{true: "yes", false: "**no**"}[met]
	fmt.Printf("| %s | %s | %s | %s | %s | %s | %s |\n", l.row, l.input, ours, against, result, target, verdict)
}

// faster states that catscan should be at least so many times as fast as a peer.
func (l line) faster(ms float64, peer timing, times float64) {
	if peer == (timing{}) {
		fmt.Printf("| %s | %s | %.1f ms | no peer reads it | | | |\n", l.row, l.input, ms)
		return
	}
	l.print(fmt.Sprintf("%.1f ms", ms), fmt.Sprintf("%s %.1f ms", peer.name, peer.ms),
		fmt.Sprintf("%.2fx as fast", peer.ms/ms), fmt.Sprintf("at least %gx", times), peer.ms/ms >= times)
}

// grows states that ten times the input should cost at most twelve times as much.
func (l line) grows(small, large float64, unit string) {
	l.print(fmt.Sprintf("%.1f %s", large, unit), fmt.Sprintf("a tenth: %.1f %s", small, unit),
		fmt.Sprintf("%.1fx as much", large/small), "at most 12x", large/small <= 12)
}

// within states a fixed limit.
func (l line) within(what string, value, limit float64, unit string) {
	l.print(fmt.Sprintf("%s %.0f %s", what, value, unit), "", "", fmt.Sprintf("at most %g %s", limit, unit), value <= limit)
}

// took prints a time that has no target.
func (l line) took(what string, ms float64) {
	fmt.Printf("| %s | %s | %.1f ms | | | | |\n", what, l.input, ms)
}
