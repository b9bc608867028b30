package view

import (
	"cmp"
	"strings"

	"catscan/core/check"
	"catscan/core/compare"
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

// Report gives what the command line would print, apart from advice about its flags.
func (v *View) Report(request ReportRequest) (string, error) {
	var out strings.Builder
	var err error
	if request.Finding != "" && request.Format != "json" {
		f := v.finding(request.Finding, leastSeverity(request.Notes))
		err = report.MarkdownOf(&out, v.Scan.Build(), v.Result, []*check.Finding{f}, v.Language)
	} else {
		review := compare.NewReview(v.Scan.Build(), compare.Policy{Notes: request.Notes || request.Format == "json"})
		err = report.Formats[cmp.Or(request.Format, "markdown")](&out, review, report.Options{Language: v.Language, NoFlags: true})
	}
	return out.String(), err
}
