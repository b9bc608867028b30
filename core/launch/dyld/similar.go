package dyld

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Similar suggests up to three class names for a mistyped one: the nearest in spelling, ignoring case and Swift
// module.
func (p *Process) Similar(name string) []string {
	name = strings.ToLower(name)
	var nearest []string
	least := min(1+len(name)/5, 3)
	for _, class := range p.Classes {
		candidate := strings.ToLower(class.Name)
		if !strings.Contains(name, ".") {
			candidate = candidate[strings.LastIndexByte(candidate, '.')+1:]
		}
		if max(len(candidate)-len(name), len(name)-len(candidate)) > least {
			continue
		}
		switch distance := levenshtein.ComputeDistance(name, candidate); {
		case distance < least:
			least, nearest = distance, []string{class.Name}
		case distance == least:
			nearest = append(nearest, class.Name)
		}
	}
	slices.Sort(nearest)
	nearest = slices.Compact(nearest)
	return nearest[:min(len(nearest), 3)]
}
