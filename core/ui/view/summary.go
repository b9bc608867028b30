package view

import (
	"slices"

	"catscan/core"
	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/text"
)

// Summary is the page's header, and what stands above its panes.
type Summary struct {
	Unread  *Problems `json:"unread,omitempty"`
	Refused *Problems `json:"refused,omitempty"`
	Skipped *Problems `json:"skipped,omitempty"`
	// Counts is empty where nothing could be analysed.
	Counts   string `json:"counts,omitempty"`
	Process  Select `json:"process"`
	Arch     Select `json:"arch"`
	Platform Select `json:"platform"`
}

// Problems lists files that were left out, each with its reason.
type Problems struct {
	Title string   `json:"title"`
	Lines []string `json:"lines"`
}

// Select is a control's values.
type Select struct {
	Chosen  string         `json:"chosen"`
	Choices []SelectOption `json:"choices"`
}

// SelectOption is one value of a control.
type SelectOption struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

const maxProblems = 200

// Summary describes the scan, and the view's process.
func (v *View) Summary() Summary {
	scan := v.Scan
	if v.Result == nil {
		all := slices.Concat(scan.Unread, scan.Refused, scan.Skipped)
		return Summary{Unread: &Problems{v.say(text.New("view.nothingRead")), v.lines(all)}}
	}
	p, total := v.Result.Process, objc.TotalCounts(v.Result.Process.Images)
	summary := Summary{
		Unread:   v.problems(text.New("view.unread", "count", len(scan.Unread)), scan.Unread),
		Refused:  v.problems(text.New("view.refused", "count", len(scan.Refused)), scan.Refused),
		Skipped:  v.problems(text.New("view.skipped", "count", len(scan.Skipped)), scan.Skipped),
		Arch:     offer(objc.Archs, p.Arch, p.OtherArchs),
		Platform: offer(objc.Platforms, p.Platform, p.OtherPlatforms),
		Process:  Select{Chosen: text.Printable(p.Name)},
	}
	counts := text.New("view.counts", "images", len(p.Images), "classes", total.Classes, "categories", total.Categories)
	if len(p.OtherArchs) == 0 { // otherwise a control names it
		counts = text.New("view.countsOf", "arch", p.Arch, "counts", counts)
	}
	summary.Counts = v.say(counts)
	for _, result := range scan.Results {
		name := text.Printable(result.Process.Name)
		summary.Process.Choices = append(summary.Process.Choices, SelectOption{name, name})
	}
	return summary
}

func (v *View) problems(title text.Message, notices []input.Notice) *Problems {
	if len(notices) == 0 {
		return nil
	}
	return &Problems{v.say(title), v.lines(notices)}
}

func (v *View) lines(notices []input.Notice) []string {
	lines := []string{}
	for _, notice := range head(notices, maxProblems) {
		lines = append(lines, v.say(text.New("report.notice", "path", notice.Path, "reason", notice.Reason)))
	}
	if rest := len(notices) - len(lines); rest > 0 {
		lines = append(lines, v.say(text.New("view.restInExport", "count", rest)))
	}
	return lines
}

// offer lists the chosen value and the others, in the order of all.
func offer[T ~string](all []T, chosen T, others []T) Select {
	offered := Select{Chosen: string(chosen), Choices: []SelectOption{}}
	for _, value := range all {
		if value == chosen || slices.Contains(others, value) {
			offered.Choices = append(offered.Choices, SelectOption{string(value), string(value)})
		}
	}
	return offered
}

// EvidenceCount counts the dSYMs, link maps and console logs of a scan, and those of them that describe one of its images.
type EvidenceCount struct {
	Given   int `json:"given"`
	Matched int `json:"matched"`
}

// ProbeEvidence tells the page whether files that hold no program belong with those that are open.
func (v *View) ProbeEvidence() EvidenceCount {
	given, matched := v.Scan.ProbeEvidence()
	return EvidenceCount{given, matched}
}

// Progress is a line and a bar. Total is 0 while the end is unknown.
type Progress struct {
	Text  string `json:"text"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// NewProgress words a scan's progress.
func NewProgress(progress core.Progress, language text.Language) Progress {
	return Progress{text.New("view.reading", "name", progress.Name).In(language), progress.Done, progress.Total}
}
