package view

import (
	"strings"

	"catscan/core/check"
	"catscan/core/report"
)

// ReportRequest asks for the whole scan as "json" or "markdown", or for one finding as Markdown.
type ReportRequest struct {
	Format string
	// Finding is the key of that one.
	Finding string
	// Notes is set while the page lists them.
	Notes bool
}

// Report gives what the command line would print.
func (v *View) Report(request ReportRequest) (string, error) {
	var out strings.Builder
	var err error
	switch scan := &v.Scan.Scan; {
	case request.Format == "json":
		err = report.JSON(&out, scan)
	case request.Finding != "":
		f := v.finding(request.Finding, leastSeverity(request.Notes))
		err = report.MarkdownOf(&out, scan, v.Result, []*check.Finding{f}, v.Language)
	default:
		err = report.Markdown(&out, scan, report.Options{Language: v.Language, Notes: request.Notes})
	}
	return out.String(), err
}
