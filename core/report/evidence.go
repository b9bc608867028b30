package report

import (
	"catscan/core/check"
	"catscan/core/launch/origin"
)

// writeEvidenceWanted says what to add so that the findings' unknown owners get names.
func writeEvidenceWanted(out layout, findings []*check.Finding) {
	var definitions []*origin.Definition
	for _, f := range findings {
		definitions = append(definitions, f.Definitions...)
	}
	for _, sentence := range origin.EvidenceWanted(definitions) {
		out.paragraph(sentence)
	}
}
