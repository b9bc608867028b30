package check

import (
	"path"
	"slices"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/read/console"
	"catscan/core/text"
)

// Log is one run from a console log, with its paths matched to the images of a process.
type Log struct {
	*console.Run
	// File names the log in reports.
	File string

	// images has the logged paths that belong to the process.
	images map[string]*objc.Image
	// attached has each logged image's place in the order of attachment, from 1.
	attached map[*objc.Image]int
	// called has the place of each +load in the order of calls, from 1. It is 0 for a name that was called twice.
	called       map[string]int
	replacements map[loggedMethod][]console.Replacement
	duplicates   map[string][]console.Duplicate
}

type loggedMethod struct {
	side            objc.Side
	class, selector string
}

// MatchLog reads a run as one of a process. If it is not, the Log is nil and the message says why.
func MatchLog(file string, run *console.Run, p *dyld.Process) (*Log, text.Message) {
	l := &Log{Run: run, File: file, images: matchImages(run.Paths(), p)}
	if refusal := l.whyRefused(p); !refusal.IsZero() {
		return nil, refusal
	}
	l.attached, l.called = map[*objc.Image]int{}, map[string]int{}
	l.replacements, l.duplicates = map[loggedMethod][]console.Replacement{}, map[string][]console.Duplicate{}
	for i, name := range run.Images {
		if image := l.images[name]; image != nil {
			l.attached[image] = i + 1
		}
	}
	for i, name := range run.Loads {
		if _, twice := l.called[name]; twice {
			l.called[name] = 0
		} else {
			l.called[name] = i + 1
		}
	}
	for _, r := range run.Replacements {
		key := loggedMethod{r.Side, r.Class, r.Selector}
		l.replacements[key] = append(l.replacements[key], r)
	}
	for _, d := range run.Duplicates {
		l.duplicates[d.Class] = append(l.duplicates[d.Class], d)
	}
	return l, text.Message{}
}

// ImageCount counts the process's images that the log names. Of two processes that fit a run, the one with more is meant.
func (l *Log) ImageCount() int { return len(l.images) }

// matchImages goes by file name, and among namesakes by the folders around it.
func matchImages(paths []string, p *dyld.Process) map[string]*objc.Image {
	byName := map[string][]*objc.Image{}
	for _, image := range p.Images {
		if !image.Kind.Static() {
			byName[image.FileName()] = append(byName[image.FileName()], image)
		}
	}
	matched := map[string]*objc.Image{}
	for _, name := range paths {
		best := 0
		for _, image := range byName[path.Base(name)] {
			if console.IsSystem(name) && !objc.SystemPath(image.InstallName) {
				continue
			}
			if shared := sharedEnd(name, image.Path); shared > best {
				best, matched[name] = shared, image
			} else if shared == best {
				delete(matched, name)
			}
		}
	}
	return matched
}

// sharedEnd counts the names that two paths share at their ends.
func sharedEnd(a, b string) (count int) {
	first, second := strings.Split(a, "/"), strings.Split(b, "/")
	for count < min(len(first), len(second)) && first[len(first)-1-count] == second[len(second)-1-count] {
		count++
	}
	return count
}

func (l *Log) whyRefused(p *dyld.Process) text.Message {
	own := slices.DeleteFunc(l.Paths(), console.IsSystem)
	if other := l.otherProgram(own, p.Main); other != "" {
		return text.New("console.otherApp", "other", other, "app", p.Name)
	}
	if len(l.images) == 0 && (len(own) > 0 || !l.sharesLoads(p)) {
		return text.New("console.nothingShared", "app", p.Name)
	}
	return l.whyOtherBuild()
}

// otherProgram names the program that the logged paths belong to, if that is not main. Apps share frameworks, so those prove nothing.
func (l *Log) otherProgram(paths []string, main *objc.Image) string {
	if main == nil || slices.ContainsFunc(paths, func(name string) bool { return l.images[name] == main }) {
		return ""
	}
	for _, name := range paths {
		if l.images[name] == nil && console.IsExecutable(name) {
			return path.Base(name)
		}
		if app := console.App(name); app != "" && app != main.FileName() && app != console.App(main.Path) {
			return app
		}
	}
	return ""
}

// sharesLoads decides for a log that has only +load calls, and so no paths. Some of its calls are the system's.
func (l *Log) sharesLoads(p *dyld.Process) bool {
	logged, loads := map[string]bool{}, attach.Loads(p)
	for _, name := range l.Loads {
		logged[name] = true
	}
	shared := 0
	for _, load := range loads {
		if logged[load.Name()] {
			shared++
		} else if load.List.Image == p.Main {
			return false
		}
	}
	return 2*shared > len(loads)
}

// whyOtherBuild looks for a replacement by a category that the image does not have.
func (l *Log) whyOtherBuild() text.Message {
	type categoryMethod struct {
		image              *objc.Image
		side               objc.Side
		category, selector string
	}
	has, indexed := map[categoryMethod]bool{}, map[*objc.Image]bool{}
	for _, r := range l.Replacements {
		image := l.images[r.Now.Image]
		if image == nil {
			continue
		}
		if !indexed[image] {
			indexed[image] = true
			for _, category := range image.Categories {
				for _, side := range objc.Sides {
					for _, method := range category.Methods[side].Entries() {
						has[categoryMethod{image, side, category.Name, method.Selector}] = true
					}
				}
			}
		}
		if !has[categoryMethod{image, r.Side, r.Category, r.Selector}] {
			return text.New("console.otherBuild", "method", objc.MethodName(r.Side, r.Class, r.Category, r.Selector), "image", image.Name())
		}
	}
	return text.Message{}
}

// LogCaveat names the console logs that the findings were held to, and what they cannot show. It is zero if there are none.
func (r *Result) LogCaveat() text.Message {
	var names []string
	for _, log := range r.checker.logs {
		names = append(names, log.File)
	}
	if names == nil {
		return text.Message{}
	}
	return text.New("console.checked", "names", slices.Compact(names))
}
