package compare

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/text"
)

const (
	baselineFormat = "catscan-baseline"
	// baselineVersion changes only when an older release would misread the file. Every older one must still open.
	baselineVersion = 2
)

// Baseline is the findings and unread files that a team has accepted.
type Baseline struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Unread holds paths as reports give them.
	Unread   []string `json:"unread"`
	Findings []Entry  `json:"findings"`

	// processes names every process of the build, with or without findings. A file does not keep them.
	processes []string
}

// NewBaseline accepts the unread files, and the findings of at least a severity that the filter keeps.
func NewBaseline(build Build, filter Filter, least check.Severity) *Baseline {
	b := &Baseline{Format: baselineFormat, Version: baselineVersion}
	for _, notice := range build.Unread {
		b.Unread = append(b.Unread, text.Printable(notice.Path))
	}
	for _, result := range build.Results {
		b.processes = append(b.processes, text.Printable(result.Process.Name))
		findings := slices.DeleteFunc(result.ReadFindings(least), filter.leavesOut)
		// Other notes can be thousands, and no definition in them takes the place of another.
		readFingerprints(result, slices.DeleteFunc(slices.Clone(findings), func(f *check.Finding) bool {
			return f.Severity == check.Note && f.Rule != (check.Collision{})
		}))
		for _, f := range findings {
			b.Findings = append(b.Findings, newEntry(result.Process.Name, f))
		}
	}
	return b
}

// least is the lowest severity that the baseline is seen to hold.
func (b *Baseline) least() check.Severity {
	if b.Version == 1 || slices.ContainsFunc(b.Findings, func(e Entry) bool { return e.Severity == check.Note.String() }) {
		return check.Note
	}
	return check.Warning
}

// IsBaseline reports whether data is a baseline, even one that a merge has damaged.
func IsBaseline(data []byte) bool { return bytes.Contains(data, []byte(`"`+baselineFormat+`"`)) }

// ParseBaseline reads a baseline in UTF-8.
func ParseBaseline(data []byte) (*Baseline, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !IsBaseline(data) {
		return nil, text.New("compare.notBaseline")
	}
	// A later version may have another shape, so its number is looked at before the error.
	var b Baseline
	err := json.Unmarshal(data, &b)
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed:
		return nil, text.New("compare.badJSON", "line", int64(1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))), "error", err.Error())
	case b.Version > baselineVersion:
		return nil, text.New("compare.newer", "version", b.Version, "known", baselineVersion)
	case err != nil:
		return nil, text.New("compare.damaged", "error", err.Error())
	case b.Format != baselineFormat || b.Version < 1:
		return nil, text.New("compare.notBaseline")
	}
	for i, p := range b.Findings {
		if _, known := check.ParseSeverity(p.Severity); !known || p.Subject == "" || p.Rule == "" || p.Process == "" ||
			slices.ContainsFunc(p.Definitions, func(id Identity) bool { return id.Owner == "" && id.List == "" }) {
			return nil, text.New("compare.badEntry", "number", i+1)
		}
	}
	return &b, nil
}

// Bytes writes JSON with one sorted entry a line, so that a change to one finding is a change to one line.
func (b *Baseline) Bytes() []byte {
	return fmt.Appendf(nil, "{\n  \"format\": %q,\n  \"version\": %d,\n  \"unread\": %s,\n  \"findings\": %s\n}\n",
		b.Format, b.Version, sortedArray(b.Unread), sortedArray(b.Findings))
}

func sortedArray[T any](values []T) string {
	if len(values) == 0 {
		return "[]"
	}
	lines := make([]string, len(values))
	for i, value := range values {
		var line strings.Builder
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false) // a reason stays as it was typed
		_ = encoder.Encode(value)    // strings and structs of strings cannot fail
		lines[i] = strings.TrimSpace(line.String())
	}
	slices.Sort(lines)
	return "[\n    " + strings.Join(lines, ",\n    ") + "\n  ]"
}

// Fragile counts the errors and warnings that any change of their image makes new, for want of both owners and code that can be read.
func (b *Baseline) Fragile() (count int) {
	for _, p := range b.Findings {
		if p.Severity != check.Note.String() && needsSameBuild(p.Definitions) {
			count++
		}
	}
	return count
}

// processNames gives each of today's processes the name that it has in the baseline.
// Where just one name went and just one came, the executable was renamed.
func (b *Baseline) processNames(today []*check.Result) map[*check.Result]string {
	earlier := slices.Clone(b.processes)
	for _, p := range b.Findings {
		earlier = append(earlier, p.Process)
	}
	gone := slices.Compact(slices.Sorted(slices.Values(earlier)))
	names := map[*check.Result]string{}
	var came []*check.Result
	for _, result := range today {
		names[result] = text.Printable(result.Process.Name)
		if i := slices.Index(gone, names[result]); i >= 0 {
			gone = slices.Delete(gone, i, i+1)
		} else {
			came = append(came, result)
		}
	}
	if len(came) > 1 { // a baseline does not list a process that had no findings
		came = slices.DeleteFunc(came, func(r *check.Result) bool { return slices.Max(r.Counts[b.least():]) == 0 })
	}
	if len(gone) == 1 && len(came) == 1 {
		names[came[0]] = gone[0]
	}
	return names
}
