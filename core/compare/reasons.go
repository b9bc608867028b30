package compare

import (
	"bytes"
	"cmp"
	"encoding/json"
)

// KeepReasons gives each entry the reason that a person wrote for its subject in an earlier baseline file.
func (b *Baseline) KeepReasons(earlier []byte) {
	processes := map[string]bool{}
	for _, name := range b.processes {
		processes[name] = true
	}
	reasons := map[subject]string{}
	for _, e := range surviving(earlier) {
		if !processes[e.Process] { // its executable may have been renamed
			e.Process = ""
		}
		reasons[e.subject()] = cmp.Or(reasons[e.subject()], e.Reason)
	}
	for i, e := range b.Findings {
		b.Findings[i].Reason = cmp.Or(reasons[e.subject()], reasons[subject{rule: e.Rule, name: e.Subject}])
	}
}

// surviving gives the entries of a baseline file. Writing it again is how a merge
// conflict is settled, so in a damaged one each line that holds an entry counts.
func surviving(data []byte) (entries []Entry) {
	if baseline, err := ParseBaseline(data); err == nil {
		return baseline.Findings
	}
	for line := range bytes.Lines(data) {
		var e Entry
		if json.Unmarshal(bytes.TrimRight(line, ", \t\r\n"), &e) == nil {
			entries = append(entries, e)
		}
	}
	return entries
}
