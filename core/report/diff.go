package report

import (
	"cmp"
	"io"
	"slices"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// DiffText writes a Diff for a terminal.
func DiffText(w io.Writer, diff *compare.Diff, options Options) error {
	return writeDiff(newTerminal(w, options), diff)
}

// DiffMarkdown writes a Diff for a pull request.
func DiffMarkdown(w io.Writer, diff *compare.Diff, options Options) error {
	return writeDiff(markdown{newPrinter(w, options)}, diff)
}

func latest(d compare.ProcessDiff) *dyld.Process { return cmp.Or(d.New, d.Old).Process }

func writeDiff(out layout, diff *compare.Diff) error {
	writeUnchecked(out, diff.Review)
	var fresh, gone, winners, undecided, hidden int
	var unnamed []*check.Finding
	for _, d := range diff.Processes {
		out.heading(Heading(latest(d)), diffCaveats(d))
		shown, shownGone := diff.Open[d.New], slices.DeleteFunc(slices.Clone(d.Gone), func(f *check.Finding) bool { return f.Severity < diff.Least() })
		if len(shown) > 0 {
			out.heading(text.New("compare.new", "count", len(shown)), nil)
			writeGroups(out, diff.Review, shown)
		}
		out.list(list{text.New("compare.gone", "count", len(shownGone)), each(shownGone, func(f *check.Finding) text.Message {
			return text.New("compare.goneFinding", "severity", f.Severity.String(), "subject", f.Subject(), "rule", f.Rule.Name())
		})})
		out.list(list{text.New("compare.winners", "count", len(d.Winners)), each(d.Winners, func(c compare.WinnerChange) text.Message {
			return text.New("compare.winner", "method", c.Method(), "old", placed(c.Old), "new", placed(c.New))
		})})
		writeLibraryChanges(out, d.Libraries)
		fresh, gone, winners, undecided = fresh+len(shown), gone+len(shownGone), winners+len(d.Winners), undecided+d.Undecided
		hidden += len(d.Gone) - len(shownGone)
		if d.Undecided > 0 {
			unnamed = slices.Concat(unnamed, d.Old.ReadFindings(check.Warning), d.New.ReadFindings(check.Warning))
		}
	}
	if !diff.Notes {
		hidden += diff.Counts[check.Note]
	}
	out.list(skipped(diff.Review))
	total := text.New("compare.total", "new", fresh, "gone", gone, "winners", winners)
	if undecided > 0 {
		writeEvidenceWanted(out, unnamed)
		total = text.New("compare.totalUndecided", "total", total, "count", undecided)
	}
	if hidden > 0 {
		total = text.New("compare.totalHidden", "total", total, "count", hidden)
	}
	out.paragraph(withUnread(diff.Review, total))
	return out.Flush()
}

func diffCaveats(d compare.ProcessDiff) []text.Message {
	switch {
	case d.New == nil:
		return []text.Message{text.New("compare.onlyOld")}
	case d.Old == nil:
		return append(Caveats(d.New), text.New("compare.onlyNew"))
	case d.Old.Process.Arch != d.New.Process.Arch:
		return append(Caveats(d.New), text.New("compare.otherArch", "arch", d.Old.Process.Arch))
	default:
		return Caveats(d.New)
	}
}

func placed(d *origin.Definition) text.Message {
	return text.New("compare.detail", "name", d.Label(), "detail", cmp.Or(d.Owner.Place(), d.List.Image.Name()))
}

type jsonDiff struct {
	jsonHead
	Processes []jsonProcessDiff `json:"processes"`
}

type jsonProcessDiff struct {
	Name      string              `json:"name"`
	Arch      string              `json:"arch"`
	New       []jsonFinding       `json:"new"`
	Gone      []jsonFinding       `json:"gone"`
	Winners   []jsonWinner        `json:"changedWinners"`
	Undecided int                 `json:"undecided"`
	Libraries []jsonLibraryChange `json:"libraries"`
}

type jsonWinner struct {
	Class    string         `json:"class"`
	Selector string         `json:"selector"`
	Old      jsonDefinition `json:"old"`
	New      jsonDefinition `json:"new"`
}

// DiffJSON writes a Diff as docs/diff.schema.json describes it.
func DiffJSON(w io.Writer, diff *compare.Diff, _ Options) error {
	return encode(w, jsonDiff{headJSON(diff.Review), each(diff.Processes, func(d compare.ProcessDiff) jsonProcessDiff {
		return jsonProcessDiff{
			Name: latest(d).Name, Arch: latest(d).Arch, Undecided: d.Undecided, Libraries: each(d.Libraries, libraryChangeJSON),
			New: findingsJSON(diff.Review, diff.Open[d.New]), Gone: findingsJSON(diff.Review, d.Gone),
			Winners: each(d.Winners, func(c compare.WinnerChange) jsonWinner {
				class := c.New.Class.Name
				return jsonWinner{class, c.New.Side.Sign() + c.New.Method().Selector, definitionJSON(class, c.Old), definitionJSON(class, c.New)}
			}),
		}
	})})
}
