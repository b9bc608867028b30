package report

import (
	"catscan/core/launch/dyld"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/text"
)

// RoleCaveats says how a process relates to an app or to other builds, if it is no app itself.
func RoleCaveats(p *dyld.Process) []text.Message {
	var caveat text.Message
	switch {
	case p.Role == plan.IfLinked:
		caveat = text.New("process.ifLinked", "host", p.Main.Name())
	case p.Role == plan.Tests && p.Main == nil:
		caveat = text.New("process.testsAlone")
	case p.Role == plan.Tests:
		caveat = text.New("process.tests", "host", p.Main.Name())
	case p.Beside != nil:
		caveat = text.New("process.unlinked", "host", p.Beside.Name(), "names", each(p.Unlinked, func(image *objc.Image) string { return image.Path }))
	case p.Apart:
		caveat = text.New("process.apart", "names", text.FirstFew(each(p.Images, func(image *objc.Image) text.Message { return text.Plain(image.Path) })))
	default:
		return nil
	}
	return []text.Message{caveat}
}
