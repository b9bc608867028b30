package core

import (
	"cmp"
	"fmt"
	"slices"

	"catscan/core/check"
	"catscan/core/read/input"
)

func (a *analysis) mains() (mains []*input.File) {
	for _, d := range a.drafts {
		if d.group.Main != nil {
			mains = append(mains, d.group.Main.File)
		}
	}
	return mains
}

// mainPath is that of the process's own copy of its executable, which another may share.
func (a *analysis) mainPath(result *check.Result) string {
	if i := slices.IndexFunc(a.drafts, func(d *draft) bool { return d.result == result }); i >= 0 {
		return a.drafts[i].group.Main.File.Path
	}
	return result.Process.Main.Path
}

// nameProcesses tells processes of one name apart.
func (a *analysis) nameProcesses() {
	holders := map[string]int{}
	for _, result := range a.Results {
		holders[result.Process.Name]++
	}
	libraries := 0
	for _, result := range a.Results {
		switch p := result.Process; {
		case p.Main == nil:
			if libraries++; libraries > 1 {
				p.Name = fmt.Sprintf("(libraries %d)", libraries)
			}
		case holders[p.Name] > 1:
			p.Name = cmp.Or(a.sceneFile(result), a.mainPath(result))
		}
	}
}
