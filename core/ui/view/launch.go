package view

import (
	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/hook"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// LaunchRequest bounds the rows of each section.
type LaunchRequest struct{ Count int }

// Launch is what happens before main: the order of images and of +load.
type Launch struct {
	Loader   Select          `json:"loader"`
	Sections []LaunchSection `json:"sections"`
}

// LaunchSection is a titled list.
type LaunchSection struct {
	Title    string      `json:"title"`
	Text     string      `json:"text"`
	Numbered bool        `json:"numbered,omitempty"`
	Rows     []LaunchRow `json:"rows,omitempty"`
	More     string      `json:"more,omitempty"`
}

// LaunchRow is an image or a call. Link labels the way to Target.
type LaunchRow struct {
	Title  string       `json:"title"`
	Detail string       `json:"detail,omitempty"`
	Badge  *Badge       `json:"badge,omitempty"`
	Link   string       `json:"link,omitempty"`
	Target *Destination `json:"target,omitempty"`
}

// Launch describes the launch of the view's process.
func (v *View) Launch(request LaunchRequest) Launch {
	p := v.Result.Process
	reply := Launch{Loader: offer(dyld.Loaders, p.Loader, dyld.Loaders)}
	add := func(title, about text.Message, numbered bool, total int, row func(int) LaunchRow) {
		section := LaunchSection{Title: v.say(title), Text: v.say(about), Numbered: numbered, More: v.more(request.Count, total)}
		for i := range min(total, request.Count) {
			section.Rows = append(section.Rows, row(i))
		}
		reply.Sections = append(reply.Sections, section)
	}

	var possible []string
	for _, loader := range p.PossibleLoaders() {
		possible = append(possible, string(loader))
	}
	add(text.New("view.images", "count", len(p.Images)), text.New("view.imagesAbout", "loader", string(p.Loader), "possible", possible), true,
		len(p.Images), func(i int) LaunchRow { return v.imageRow(p.Images[i]) })
	if len(p.Missing) > 0 {
		add(text.New("view.missing", "count", len(p.Missing)), text.New("view.missingAbout"), false,
			len(p.Missing), func(i int) LaunchRow { return LaunchRow{Title: text.Printable(p.Missing[i])} })
	}
	hooks := v.Result.Hooks
	if len(hooks.All) > 0 {
		add(text.New("hook.hooksTitle", "count", len(hooks.All)), text.New("hook.hooksAbout"), true, len(hooks.All), func(i int) LaunchRow {
			return v.hookRow(hooks.All[i])
		})
	}
	if unfollowed := hooks.Unfollowed; len(unfollowed) > 0 {
		add(text.New("hook.unfollowedTitle", "count", len(unfollowed)), text.New("hook.unfollowedAbout"), false, len(unfollowed), func(i int) LaunchRow {
			return LaunchRow{Title: v.say(hook.FunctionLabel(unfollowed[i]))}
		})
	}
	if swizzling := hooks.Unread; len(swizzling) > 0 {
		add(text.New("view.swizzling", "count", len(swizzling)), text.New("view.swizzlingAbout"), false, len(swizzling), func(i int) LaunchRow {
			return LaunchRow{Title: text.Printable(swizzling[i].Path), Detail: v.say(text.Plain(swizzling[i].Swizzlers))}
		})
	}
	loads := attach.Loads(p)
	add(text.New("view.loads", "count", len(loads)), text.New("view.loadsAbout"), true, len(loads), func(i int) LaunchRow {
		target := v.methodDestination(loads[i].Class, objc.Meta, objc.LoadSelector)
		return LaunchRow{
			Title: text.Printable(loads[i].Name()), Detail: text.Printable(loads[i].List.Image.Name()),
			Link: v.say(text.New("view.showClass")), Target: &target,
		}
	})
	return reply
}

func (v *View) hookRow(h *hook.Hook) LaunchRow {
	row := LaunchRow{Title: text.Printable(h.Method()), Detail: v.say(h.Action())}
	if h.Undone {
		row.Badge = &Badge{Severity: check.Error.String(), Text: v.say(text.New("hook.roleUndone"))}
	}
	if v.Class(v.ClassKey(h.Class)) != nil {
		target := v.methodDestination(h.Class, h.Target.Side, h.Target.Selector)
		row.Link, row.Target = v.say(text.New("view.showClass")), &target
	}
	return row
}

func (v *View) imageRow(image *objc.Image) LaunchRow {
	counts := image.Counts()
	row := LaunchRow{
		Title:  text.Printable(image.Path),
		Detail: v.say(text.New("view.imageCounts", "classes", counts.Classes, "categories", counts.Categories, "methods", counts.Methods)),
	}
	if !v.Result.Process.Loaded(image) {
		row.Badge = &Badge{Severity: check.Note.String(), Text: v.say(text.New("report.roleNotLoaded"))}
	}
	if len(image.Categories) > 0 {
		row.Link, row.Target = string(macho.CategoryListRecord), &Destination{Records: []string{v.recordKey(macho.CategoryListRecord, image, 0)}}
	}
	return row
}
