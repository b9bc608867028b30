// Package console reads what the Objective-C runtime prints under OBJC_PRINT_IMAGES, OBJC_PRINT_REPLACED_METHODS and
// OBJC_PRINT_LOAD_METHODS, from a log that may hold prefixes, other output and several processes.
package console

import (
	"bufio"
	"errors"
	"io"
	"strconv"
	"strings"

	"catscan/core/objc"
)

// Run is what one process printed. Each list is in the order of its lines.
type Run struct {
	// Images are paths, in the order in which their categories are attached.
	Images       []string
	Replacements []Replacement
	// Loads are the +load calls, as +[Class load] or +[Class(Category) load].
	Loads      []string
	Duplicates []Duplicate
}

// Replacement is a category's method that was put in front of another method of the same class.
type Replacement struct {
	Side                      objc.Side
	Class, Category, Selector string
	Was, Now                  IMP
}

// IMP is a function's address in the running process, and the path of its image, which is "??" if there is none.
type IMP struct {
	Address uint64
	Image   string
}

// Duplicate is a class that two images define. The First is the one that is found by name.
type Duplicate struct{ Class, First, Second string }

// longestLine is far more than the runtime's longest, which holds two paths.
const longestLine = 64 << 10

// Read gives a Run for each process that printed a line of the runtime's, and so none for any other text.
func Read(r io.Reader) ([]*Run, error) {
	var runs []*Run
	byProcess := map[string]*Run{}
	lines := bufio.NewReaderSize(r, longestLine)
	for {
		line, err := lines.ReadSlice('\n')
		for part := range strings.SplitSeq(string(line), "\r") {
			prefix, add := parseLine(part)
			if add == nil {
				continue
			}
			id := processID(prefix)
			if byProcess[id] == nil {
				byProcess[id] = &Run{}
				runs = append(runs, byProcess[id])
			}
			add(byProcess[id])
		}
		if errors.Is(err, io.EOF) {
			return runs, nil
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
	}
}

// processID gives the 123 of "objc[123]: ". It is empty where the log's viewer has left that out.
func processID(prefix string) string {
	_, id, _ := strings.Cut(prefix, "objc[")
	id, _, _ = strings.Cut(id, "]")
	return id
}

// messages pairs the start of each message with its parser, which gives nil for a line that only starts that way.
var messages = [...]struct {
	start string
	parse func(rest string) func(*Run)
}{
	{"IMAGES: loading image for ", parseImage},
	{"REPLACED: ", parseReplacement},
	{"LOAD: ", parseLoad},
	{"Class ", parseDuplicate},
}

// parseLine gives what stands before the runtime's message, and a function that adds the message to a Run.
func parseLine(line string) (prefix string, add func(*Run)) {
	for _, message := range messages {
		if prefix, rest, found := strings.Cut(line, message.start); found {
			if add := message.parse(strings.TrimSpace(rest)); add != nil {
				return prefix, add
			}
		}
	}
	return "", nil
}

func parseImage(path string) func(*Run) {
	for _, remark := range [...]string{" (preoptimized)", " (has class properties)", " (replacement)", " (bundle)"} {
		path = strings.TrimSuffix(path, remark)
	}
	return func(run *Run) { run.Images = append(run.Images, path) }
}

// parseReplacement reads "-[Class selector]  by category Name  (IMP was 0x1 (path), now 0x2 (path))".
func parseReplacement(rest string) func(*Run) {
	head, imps, _ := strings.Cut(rest, "(IMP was ")
	method, category, _ := strings.Cut(head, " by category ")
	side, class, _, selector, isMethod := objc.ParseMethodName(strings.TrimSpace(method))
	was, now, _ := strings.Cut(imps, "), now ")
	end := strings.LastIndex(now, "))")
	if !isMethod || end < 0 {
		return nil
	}
	replacement := Replacement{side, class, strings.TrimSpace(category), selector, parseIMP(was), parseIMP(now[:end])}
	return func(run *Run) { run.Replacements = append(run.Replacements, replacement) }
}

func parseIMP(words string) IMP {
	number, image, _ := strings.Cut(words, " (")
	address, _ := strconv.ParseUint(number, 0, 64) // the address only tells two definitions in one image apart
	return IMP{address, image}
}

func parseLoad(name string) func(*Run) {
	name = name[:strings.Index(name, "]")+1]
	if side, _, _, selector, ok := objc.ParseMethodName(name); !ok || !objc.IsLoad(side, selector) {
		return nil
	}
	return func(run *Run) { run.Loads = append(run.Loads, name) }
}

// parseDuplicate reads "Name is implemented in both path (0x1) and path (0x2). Advice". dyld3 prints no addresses.
func parseDuplicate(rest string) func(*Run) {
	class, paths, _ := strings.Cut(rest, " is implemented in both ")
	first, second, found := strings.Cut(paths, " and /")
	if !found {
		return nil
	}
	for _, after := range [...]string{" (0x", ". One of the ", ". This may "} {
		first, _, _ = strings.Cut(first, after)
		second, _, _ = strings.Cut(second, after)
	}
	duplicate := Duplicate{class, first, "/" + second}
	return func(run *Run) { run.Duplicates = append(run.Duplicates, duplicate) }
}
