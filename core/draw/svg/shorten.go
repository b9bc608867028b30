package svg

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const ellipsis = "…"

// FitApart shortens a name as Fit does, but so that it cannot be taken for one of the others, which may include it.
func (f Font) FitApart(name string, width int, others []string) string {
	short := f.Fit(name, width)
	if short == name {
		return name
	}
	var alike []string
	for _, other := range others {
		if other != name && abbreviates(short, other) {
			alike = append(alike, other)
		}
	}
	if alike == nil {
		return short
	}
	for _, other := range alike {
		around := f.fitAround(name, firstDifference(name, other), width)
		if !slices.ContainsFunc(others, func(other string) bool { return other != name && abbreviates(around, other) }) {
			return around
		}
	}
	// No one stretch of the name tells it from all the others, so it gets its number among them.
	sorted := slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(others), name))))
	number := "#" + strconv.Itoa(slices.Index(sorted, name)+1)
	return f.Fit(name, width-f.Width(number)) + number
}

// WrapApart breaks a name into at most limit lines. If it must be shortened, FitApart does that.
func (f Font) WrapApart(name string, width, limit int, others []string) []string {
	lines := f.Wrap(name, width, limit)
	if len(lines) == 0 || strings.HasSuffix(name, lines[len(lines)-1]) {
		return lines
	}
	// Each line but the last may leave the room of one character unused.
	name, lines = f.FitApart(name, limit*width-(limit-1)*f.Width(ellipsis), others), nil
	for name != "" && len(lines) < limit {
		end := f.fittingLength(name, width)
		lines, name = append(lines, name[:end]), name[end:]
	}
	return lines
}

// fitAround keeps the start of a name, and as much as fits from a little before the byte at.
func (f Font) fitAround(name string, at, width int) string {
	room := width - 2*f.Width(ellipsis)
	head := name[:min(f.fittingLength(name, room/3), at)]
	room -= f.Width(head)
	for at > len(head) && (!utf8.RuneStart(name[min(at, len(name)-1)]) || at == len(name)) {
		at--
	}
	// Start at the word that differs, if that leaves room for the difference.
	from := strings.LastIndexAny(name[:at+1], "ABCDEFGHIJKLMNOPQRSTUVWXYZ_:")
	if from < len(head) || f.Width(name[from:at]) > room/2 {
		from = at
	}
	end := from + f.fittingLength(name[from:], room)
	if from > len(head) {
		head += ellipsis
	}
	if end < len(name) {
		return head + name[from:end] + ellipsis
	}
	return head + name[from:]
}

func firstDifference(a, b string) (at int) {
	for at < len(a) && at < len(b) && a[at] == b[at] {
		at++
	}
	return at
}

// abbreviates reports whether a name can be read into a shortened one, where each ellipsis stands for any text.
func abbreviates(short, name string) bool {
	pieces := strings.Split(short, ellipsis)
	rest, matches := strings.CutPrefix(name, pieces[0])
	for i := 1; matches && i < len(pieces)-1; i++ {
		_, rest, matches = strings.Cut(rest, pieces[i])
	}
	return matches && strings.HasSuffix(rest, pieces[len(pieces)-1])
}
