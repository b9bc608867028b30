package view

import (
	"strings"

	"catscan/core/report"
)

// ReportRequest asks for the whole scan as "json" or "markdown", or for one finding as Markdown.
type ReportRequest struct {
	Format string
	// Finding is the key of that one.
	Finding string
}

// Report gives what the command line would print.
func (v *View) Report(_ ReportRequest) (string, error) {
	var out strings.Builder
	err := report.JSON(&out, &v.Scan.Scan)
	return out.String(), err
}
