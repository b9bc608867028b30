// Package core is the API that the page and the command line both call. It
// reads through fs.FS and io.ReaderAt, and prints nothing.
package core

import (
	"context"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/explain"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/scene"
	"catscan/core/text"
)

// Source is one thing that the user gave: a file or a folder at Path in FS.
type Source = input.Source

// Options chooses among what the files offer. Empty values take the defaults.
type Options struct {
	Arch     string
	Platform objc.Platform
	Loader   dyld.Loader
	// Prefixes are a vendor's own. Each method that it adds to another's class must have one.
	Prefixes []string
	// PostponeCode leaves the machine code unread until ReadCode, so that a first result comes sooner.
	PostponeCode bool
	// Progress, if set, is called often, and from one goroutine at a time.
	Progress func(Progress)
}

// Progress is where a scan has got to.
type Progress struct {
	// Name is the file at hand.
	Name string
	// Done and Total count the bytes of the images to read. Total is 0 while files are being listed.
	Done, Total int64
}

// Scan is the analysis of some sources. It reads them again on request, so they
// must stay readable. It is not safe for concurrent use.
type Scan struct {
	// Results has one entry for each process.
	Results []*check.Result
	input.LeftOut
	files *input.Set
	// launches, evidence and options are kept for ReadCode.
	launches []launch
	evidence *origin.Evidence
	options  Options
	// refusedLogs says why a console log fits no process.
	refusedLogs map[*input.File]text.Message
	// scenes holds the scene of each result that came from one.
	scenes map[*check.Result]*scene.Scene
}

// ReadCode gives the scan as it would have been without PostponeCode: with bodies, senders and hooks.
func (s *Scan) ReadCode() *Scan {
	if !s.options.PostponeCode {
		return s
	}
	options := s.options
	options.PostponeCode = false
	whole := checkAll(s.files, s.launches, s.evidence, options)
	whole.LeftOut = s.LeftOut
	return whole
}

// CodePostponed reports whether the scan still lacks what ReadCode adds.
func (s *Scan) CodePostponed() bool { return s.options.PostponeCode }

// Build gives the scan in the form in which it is reviewed and compared.
func (s *Scan) Build() compare.Build { return compare.Build{Results: s.Results, LeftOut: s.LeftOut} }

// Open analyses the sources. What cannot be read is listed in the Scan; the
// error is for a cancelled context, or for options that nothing given meets.
func Open(ctx context.Context, sources []Source, options Options) (*Scan, error) {
	if options.Loader == "" {
		options.Loader = dyld.Dyld4
	}
	if !slices.Contains(dyld.Loaders, options.Loader) {
		return nil, text.New("scan.badLoader", "loader", string(options.Loader))
	}
	if options.Progress == nil {
		options.Progress = func(Progress) {}
	}
	files, err := input.Open(ctx, sources, func(name string) { options.Progress(Progress{Name: name}) })
	if err != nil {
		return nil, err
	}
	defer files.Release()
	if err := checkArch(files, options.Arch); err != nil {
		return nil, err
	}
	scan, err := analyse(ctx, files, options)
	if err == nil && options.Platform != "" && len(scan.Results)+len(scan.Unread) == 0 && len(scan.Skipped) > 0 {
		return nil, text.New("scan.noSuchPlatform", "platform", string(options.Platform), "file", scan.Skipped[0].Path, "reason", scan.Skipped[0].Reason)
	}
	return scan, err
}

func checkArch(files *input.Set, arch string) error {
	var offered []string
	for _, file := range files.Files {
		switch file.Kind {
		case input.Binary:
			offered = append(offered, file.Archs()...)
		case input.Scene:
			offered = append(offered, file.Scene.Architecture())
		default:
		}
	}
	if arch == "" || slices.Contains(offered, arch) || len(offered) == 0 {
		return nil
	}
	slices.Sort(offered)
	return text.New("scan.noSuchArch", "arch", arch, "archs", slices.Compact(offered))
}

// Close closes the files that later requests opened again.
func (s *Scan) Close() { s.files.Release() }

// ClassQuery names a class. Process and Image are needed only to choose among several of that name.
type ClassQuery struct{ Name, Process, Image string }

// FindClass gives the class in the first process that has it: the copy in the
// query's image, by path or file name, or else the one that the runtime finds by name.
func (s *Scan) FindClass(query ClassQuery) (*check.Result, *dyld.Class, error) {
	for _, result := range s.Results {
		p := result.Process
		if query.Process != "" && query.Process != p.Name {
			continue
		}
		if class := p.Find(query.Name); class != nil && query.Image == "" {
			return result, class, nil
		}
		for _, class := range p.Classes {
			if def := class.Def; class.Name == query.Name && def != nil && (def.Image.Path == query.Image || def.Image.FileName() == query.Image) {
				return result, class, nil
			}
		}
	}
	if place := strings.TrimSpace(query.Process + " " + query.Image); place != "" {
		return nil, nil, text.New("draw.noClassIn", "class", query.Name, "place", place)
	}
	for _, result := range s.Results {
		if suggestion := explain.DidYouMean(result.Process, query.Name); !suggestion.IsZero() {
			return nil, nil, suggestion
		}
	}
	return nil, nil, text.New("draw.noClass", "class", query.Name)
}
