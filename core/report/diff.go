package report

import (
	"cmp"
	"io"
	"slices"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/dyld"
	"catscan/core/text"
)

// Diff is what changed between two builds. Its Scan has what either left out, and the new build's new findings.
type Diff struct {
	Scan
	processes []compare.ProcessDiff
}

// NewDiff compares two scans.
func NewDiff(before, after *Scan, filter compare.Filter) *Diff {
	both := func(old, recent []Notice) []Notice {
		return slices.Concat(
			each(old, func(n Notice) Notice { return Notice{n.Path, text.New("compare.inOld", "reason", n.Reason)} }),
			each(recent, func(n Notice) Notice { return Notice{n.Path, text.New("compare.inNew", "reason", n.Reason)} }))
	}
	diff := compare.NewDiff(before.Results, after.Results, filter)
	return &Diff{Scan{
		Unread: both(before.Unread, after.Unread), Skipped: both(before.Skipped, after.Skipped), Refused: both(before.Refused, after.Refused),
		Results: after.Results, review: diff.Review,
	}, diff.Processes}
}

// DiffText writes a Diff for a terminal.
func DiffText(w io.Writer, diff *Diff, options Options) error {
	return writeDiff(newTerminal(w, options), diff, options)
}

// DiffMarkdown writes a Diff for a pull request.
func DiffMarkdown(w io.Writer, diff *Diff, options Options) error {
	return writeDiff(markdown{newPrinter(w, options)}, diff, options)
}

func latest(d compare.ProcessDiff) *dyld.Process { return cmp.Or(d.New, d.Old).Process }

func writeDiff(out layout, diff *Diff, options Options) error {
	writeUnchecked(out, &diff.Scan)
	var fresh, gone, winners, undecided, hidden int
	for _, d := range diff.processes {
		out.heading(Heading(latest(d)), diffCaveats(d))
		shown, shownGone := diff.findings(d.New, options.least()), atLeast(d.Gone, options.least())
		if len(shown) > 0 {
			out.heading(text.New("compare.new", "count", len(shown)), nil)
			writeGroups(out, &diff.Scan, shown)
		}
		out.list(list{text.New("compare.gone", "count", len(shownGone)), each(shownGone, func(f *check.Finding) text.Message {
			return text.New("compare.goneFinding", "severity", f.Severity.String(), "subject", f.Subject(), "rule", string(f.Rule))
		})})
		out.list(list{text.New("compare.winners", "count", len(d.Winners)), each(d.Winners, func(c compare.WinnerChange) text.Message {
			return text.New("compare.winner", "method", c.Method(), "old", placed(c.Old), "new", placed(c.New))
		})})
		fresh, gone, winners, undecided = fresh+len(shown), gone+len(shownGone), winners+len(d.Winners), undecided+d.Undecided
		hidden += len(diff.findings(d.New, check.Note)) - len(shown) + len(d.Gone) - len(shownGone)
	}
	out.list(diff.skipped())
	total := text.New("compare.total", "new", fresh, "gone", gone, "winners", winners)
	if undecided > 0 {
		out.paragraph(text.New("finding.addEvidence"))
		total = text.New("compare.totalUndecided", "total", total, "count", undecided)
	}
	if hidden > 0 {
		total = text.New("compare.totalHidden", "total", total, "count", hidden)
	}
	out.paragraph(diff.incomplete(total))
	return out.Flush()
}

func diffCaveats(d compare.ProcessDiff) []text.Message {
	switch {
	case d.New == nil:
		return []text.Message{text.New("compare.onlyOld")}
	case d.Old == nil:
		return append(Caveats(d.New.Process), text.New("compare.onlyNew"))
	case d.Old.Process.Arch != d.New.Process.Arch:
		return append(Caveats(d.New.Process), text.New("compare.otherArch", "arch", d.Old.Process.Arch))
	default:
		return Caveats(d.New.Process)
	}
}

func placed(d *check.Definition) text.Message {
	return text.New("compare.detail", "name", d.Label(), "detail", cmp.Or(d.Owner.Object, d.List.Image.Name()))
}

type jsonDiff struct {
	jsonHead
	Processes []jsonProcessDiff `json:"processes"`
}

type jsonProcessDiff struct {
	Name      string        `json:"name"`
	Arch      string        `json:"arch"`
	New       []jsonFinding `json:"new"`
	Gone      []jsonFinding `json:"gone"`
	Winners   []jsonWinner  `json:"changedWinners"`
	Undecided int           `json:"undecided"`
}

type jsonWinner struct {
	Class    string         `json:"class"`
	Selector string         `json:"selector"`
	Old      jsonDefinition `json:"old"`
	New      jsonDefinition `json:"new"`
}

// DiffJSON writes a Diff, notes included, as docs/diff.schema.json describes it.
func DiffJSON(w io.Writer, diff *Diff) error {
	return encode(w, jsonDiff{headJSON(&diff.Scan), each(diff.processes, func(d compare.ProcessDiff) jsonProcessDiff {
		return jsonProcessDiff{
			Name: latest(d).Name, Arch: latest(d).Arch, Undecided: d.Undecided,
			New: each(diff.findings(d.New, check.Note), diff.findingJSON), Gone: each(d.Gone, diff.findingJSON),
			Winners: each(d.Winners, func(c compare.WinnerChange) jsonWinner {
				class := c.New.Class.Name
				return jsonWinner{class, c.Side.Sign() + c.New.Method().Selector, definitionJSON(class, c.Old), definitionJSON(class, c.New)}
			}),
		}
	})})
}
