// Package report writes findings for people and for programs.
package report

import (
	"io"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/dyld"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/text"
)

// Options chooses how a report is written.
type Options struct {
	Language text.Language
	// Colour and Width are for text on a terminal. With a Width of 0, no line is wrapped.
	Colour bool
	Width  int
	// NoFlags is for a report saved from the page, whose reader has no command line.
	NoFlags bool
	// Passes is set where the command exits with status 0.
	Passes bool
}

// list is a heading with its items.
type list struct {
	heading text.Message
	items   []text.Message
}

func notices(heading text.Message, all []input.Notice) list {
	return list{heading, each(all, func(n input.Notice) text.Message {
		return text.New("report.notice", "path", n.Path, "reason", n.Reason)
	})}
}

func unread(r *compare.Review) list {
	return notices(text.New("report.unread", "count", len(r.Unread)), r.Unread)
}

func acceptedUnread(r *compare.Review) list {
	return notices(text.New("report.acceptedUnread", "count", len(r.AcceptedUnread)), r.AcceptedUnread)
}

func refused(r *compare.Review) list { return notices(text.New("report.refused"), r.Refused) }

// skipped lists the files that were skipped. It only counts a long list, unless the notes are wanted too.
func skipped(r *compare.Review) list {
	const longest = 5
	if len(r.Skipped) > longest && !r.Notes {
		return list{text.New("report.skipped"), []text.Message{text.New("process.skippedCount", "count", len(r.Skipped))}}
	}
	return notices(text.New("report.skipped"), r.Skipped)
}

func stale(r *compare.Review) list {
	items := each(r.StaleUnread, func(path string) text.Message { return text.New("report.staleUnread", "path", path) })
	for _, p := range r.Stale {
		items = append(items, text.New("report.staleFinding", "subject", p.Subject, "rule", p.Rule, "process", p.Process))
	}
	return list{text.New("report.stale", "count", len(items)), items}
}

func setAside(r *compare.Review) text.Message {
	return text.New("sender.setAside", "count", r.SameCode)
}

// total is a report's last line.
func total(r *compare.Review, options Options) text.Message {
	if len(r.Results) == 0 {
		return text.New("report.nothingChecked")
	}
	line := text.New("report.total", "errors", r.Counts[check.Error], "warnings", r.Counts[check.Warning], "notes", r.Counts[check.Note])
	if r.Counts[check.Note] > 0 && !r.Notes {
		if options.NoFlags {
			line = text.New("browser.totalHidden", "total", line)
		} else {
			line = text.New("report.totalHidden", "total", line)
		}
	}
	if r.Accepted > 0 {
		line = text.New("report.totalAccepted", "total", line, "count", r.Accepted)
	}
	if r.Ignored > 0 {
		line = text.New("report.totalIgnored", "total", line, "count", r.Ignored)
	}
	return withUnread(r, line)
}

// withUnread marks a total as incomplete if any file was not read.
func withUnread(r *compare.Review, total text.Message) text.Message {
	if unread := len(r.Unread) + len(r.AcceptedUnread); unread > 0 {
		return text.New("report.incomplete", "total", total, "count", unread)
	}
	return total
}

// Formats holds the writers of a review, by the name that --format takes.
var Formats = map[string]func(io.Writer, *compare.Review, Options) error{"text": Text, "json": JSON, "markdown": Markdown, "xcode": Xcode}

// DiffFormats holds the writers of a diff.
var DiffFormats = map[string]func(io.Writer, *compare.Diff, Options) error{"text": DiffText, "json": DiffJSON, "markdown": DiffMarkdown}

// Heading names a process and its size.
func Heading(p *dyld.Process) text.Message {
	total, target := objc.TotalCounts(p.Images), []string{p.Arch, string(p.Platform), string(p.Loader)}
	if p.Platform == "" {
		target = []string{p.Arch, string(p.Loader)}
	}
	if total == (objc.Counts{}) {
		return text.New("report.noObjC", "name", p.Name, "target", target, "paths", each(p.Images, func(image *objc.Image) string { return image.Path }))
	}
	return text.New("report.process", "name", p.Name, "target", target, "images", len(p.Images),
		"classes", total.Classes, "categories", total.Categories, "methods", total.Methods)
}

// Caveats gives a process's RoleCaveats and its Omissions.
func Caveats(result *check.Result) []text.Message {
	return append(RoleCaveats(result.Process), Omissions(result)...)
}

// Omissions says what a process's findings leave out.
func Omissions(result *check.Result) (caveats []text.Message) {
	p := result.Process
	if p.Role == plan.IfLinked { // they have been said of the app and of the libraries
		return nil
	}
	if len(p.Missing) > 0 {
		caveats = append(caveats, text.New("report.missing", "names", p.Missing))
	}
	if names := p.MissingClasses(); len(names) > 0 {
		caveats = append(caveats, text.New("process.missingClasses", "count", len(names), "names", text.FirstFew(each(names, func(name string) text.Message { return text.Plain(name) }))))
	}
	if unread := result.Hooks.Unread; len(unread) > 0 {
		caveats = append(caveats, text.New("report.swizzling", "names", each(unread, func(image *objc.Image) string { return image.Path })))
	}
	if logs := result.LogCaveat(); !logs.IsZero() {
		caveats = append(caveats, logs)
	}
	if len(p.OtherArchs) > 0 {
		caveats = append(caveats, text.New("report.otherArchs", "names", p.OtherArchs))
	}
	if len(p.OtherPlatforms) > 0 {
		caveats = append(caveats, text.New("report.otherPlatforms", "names", each(p.OtherPlatforms, func(p objc.Platform) string { return string(p) })))
	}
	return caveats
}
