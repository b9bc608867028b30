package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The JSON report, declared from the contract and not from the code that writes it.
type (
	report struct {
		Schema                   int
		Unread, Skipped, Refused []problem
		Processes                []process
	}
	problem struct{ Path, Reason string }
	process struct {
		Name, Arch, Loader string
		Images             []image
		MissingClasses     []string
		Missing, Loads     []string
		Findings           []finding
	}
	image struct {
		Path                         string
		Classes, Categories, Methods int
		Loaded                       bool
	}
	finding struct {
		Rule, Severity, Class, Selector, Certainty, Image string
		Why, Fix, DependsOn, Confirm                      string
		Definitions                                       []definition
	}
	definition struct {
		Category                 *string
		List, Image, IMP, Object string
	}
)

// scan runs catscan scan, whose arguments are separated by spaces.
func scan(t *testing.T, dir, args string) report {
	t.Helper()
	return parse(t, run(t, dir, strings.Fields("scan --format json "+args)...))
}

// parse holds a report against what the contract promises of every report.
func parse(t *testing.T, out output) report {
	t.Helper()
	var r report
	require.NoError(t, json.Unmarshal([]byte(out.stdout), &r), out.stderr)
	require.Equal(t, 1, r.Schema)
	require.True(t, r.Unread != nil && r.Processes != nil, "arrays are never null")
	status := 0
	for _, p := range r.Processes {
		require.True(t, p.Images != nil && p.Missing != nil && p.Loads != nil && p.Findings != nil, "arrays are never null")
		for _, f := range p.Findings {
			require.NotNil(t, f.Definitions, "arrays are never null")
			require.True(t, f.Why != "" && f.Fix != "", "%s says why, and how to fix it", f)
			require.Equal(t, f.Certainty == "depends", f.DependsOn != "", "%s says on what it depends", f)
			require.True(t, f.Rule != "collision" || f.Confirm != "", "%s says how to confirm it", f)
			if f.Severity != "note" {
				status = 1
			}
		}
	}
	for _, unread := range r.Unread {
		require.NotContains(t, unread.Reason, "runtime error", "a panic was recovered")
		status = 2
	}
	require.Equal(t, status, out.status, "exit status")
	return r
}

// only gives the one process of a report in which everything was read.
func (r report) only(t *testing.T) process {
	t.Helper()
	require.Empty(t, r.Unread)
	require.Len(t, r.Processes, 1)
	return r.Processes[0]
}

// findings gives one line a finding, over all processes.
func (r report) findings() []string {
	all := []string{}
	for _, p := range r.Processes {
		for _, f := range p.Findings {
			all = append(all, f.String())
		}
	}
	return all
}

// layout gives one line a process: its images in order, the unloaded in parentheses, then the missing.
func (r report) layout() []string {
	all := []string{}
	for _, p := range r.Processes {
		line := p.Name + " " + p.Arch + ":"
		for _, image := range p.Images {
			if image.Loaded {
				line += " " + path.Base(image.Path)
			} else {
				line += " (" + path.Base(image.Path) + ")"
			}
		}
		for _, name := range p.Missing {
			line += " missing:" + path.Base(name)
		}
		all = append(all, line)
	}
	return all
}

func (p process) collisions() []finding {
	return slices.DeleteFunc(slices.Clone(p.Findings), func(f finding) bool { return f.Rule != "collision" })
}

func (p process) find(t *testing.T, rule, subject string) finding {
	t.Helper()
	i := slices.IndexFunc(p.Findings, func(f finding) bool { return f.Rule == rule && f.subject() == subject })
	require.GreaterOrEqual(t, i, 0, "no %s for %s in %v", rule, subject, p.Findings)
	return p.Findings[i]
}

// subject is -[Class selector], or else the class, or else the image.
func (f finding) subject() string {
	if f.Selector == "" {
		return cmp.Or(f.Class, path.Base(f.Image))
	}
	if f.Class == "" {
		return f.Selector[1:]
	}
	return f.Selector[:1] + "[" + f.Class + " " + f.Selector[1:] + "]"
}

// String gives "warning system-override -[UIView layoutSubviews]", and for a collision also its certainty
// and owners: "warning collision -[Cart total] certain: Ads@App class@Pay". Images are named where they differ.
func (f finding) String() string {
	line := fmt.Sprintf("%s %s %s", f.Severity, f.Rule, f.subject())
	if f.Rule != "collision" {
		return line
	}
	line += " " + f.Certainty + ":"
	spread := slices.ContainsFunc(f.Definitions, func(d definition) bool { return d.Image != f.Definitions[0].Image })
	for _, d := range f.Definitions {
		line += " " + d.owner()
		if spread {
			line += "@" + path.Base(d.Image)
		}
	}
	return line
}

// owner is the category, "class" for the class itself, or "?" and the holding list where it is unknown.
func (d definition) owner() string {
	if d.Category == nil {
		return "?" + d.List
	}
	return cmp.Or(*d.Category, "class")
}

// owners gives each definition's owner, with its object where that is known.
func (f finding) owners() []string {
	var all []string
	for _, d := range f.Definitions {
		all = append(all, strings.TrimSpace(d.owner()+" "+d.Object))
	}
	return all
}
