package diagram

import (
	"fmt"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// captions words the steps of a track. It draws nothing.
type captions struct{ *track }

func (a *attachment) title() text.Message {
	array := a.say(arrayLabels()[a.array])
	if a.side == objc.Meta {
		return text.New("diagram.titleClass", "class", a.class.Name, "array", array)
	}
	return text.New("diagram.titleInstance", "class", a.class.Name, "array", array)
}

func (a *attachment) panels() []Panel {
	if a.Mode == modeOverview {
		return []Panel{{Title: a.say(text.New("step.overviewTitle")), Text: a.say(text.New("step.overviewWhy")), Code: []CodeLine{}}}
	}
	panels := make([]Panel, len(a.stepped))
	for i, t := range a.stepped {
		panels[i] = captions{t}.stepPanel()
		if len(a.stepped) > 1 {
			panels[i].Title = captions{t}.withVersion(panels[i].Title)
		}
	}
	return panels
}

func (c captions) withVersion(title string) string {
	return "objc4-" + c.Runtime.Version + " · " + title
}

func branchName(call attach.Call) text.Message {
	if call.Branch == attach.Grow && call.Old == 0 {
		return text.New("step.growEmpty")
	}
	return [...]text.Message{
		attach.Single: text.New("step.single"), attach.Grow: text.New("step.grow"),
		attach.Many: text.New("step.many"), attach.Unpack: text.New("step.unpack"),
	}[call.Branch]
}

// opWords gives an operation's name in the picture, its purpose, and one sentence of why.
func (c captions) opWords(op attach.Op) (name, purpose, why text.Message) {
	mallocWhy := text.New("step.mallocWhy", "count", c.count(c.call.Total()))
	if c.call.Branch == attach.Many {
		mallocWhy = text.New("step.mallocAgainWhy", "count", c.count(c.call.Total()))
	}
	words := [...][3]text.Message{
		attach.Store:      {text.New("step.storeName"), text.New("step.storeTitle"), text.New("step.storeWhy")},
		attach.Malloc:     {text.New("step.mallocName"), text.New("step.mallocTitle"), mallocWhy},
		attach.Realloc:    {text.New("step.reallocName"), text.New("step.reallocTitle"), text.New("step.reallocWhy", "count", c.call.Added)},
		attach.Keep:       {c.noMoveName(), text.New("step.keepTitle"), text.New("step.keepWhy", "slot", op.To, "missing", c.moveName())},
		attach.Memmove:    {text.New("step.memmoveName"), text.New("step.roomTitle"), text.New("step.memmoveWhy", "count", op.To)},
		attach.Memcpy:     {text.New("step.memcpyName"), text.New("step.addTitle"), c.addWhy()},
		attach.ShiftLoop:  {text.New("step.shiftName"), text.New("step.roomTitle"), text.New("step.shiftWhy", "count", op.To)},
		attach.AddLoop:    {text.New("step.addName"), text.New("step.addTitle"), c.addWhy()},
		attach.UnpackLoop: {text.New("step.shiftName"), text.New("step.unpackTitle"), text.New("step.unpackWhy")},
		attach.Free:       {text.New("step.freeName"), text.New("step.freeTitle"), text.New("step.freeWhy")},
		attach.Publish:    {text.New("step.publishName"), text.New("step.publishTitle"), text.New("step.publishWhy")},
	}[op.Kind]
	return words[0], words[1], words[2]
}

// noMoveName is the title of what stands where a call that makes the first array would move the old lists aside.
func (c captions) noMoveName() text.Message {
	if c.Runtime.Loops {
		return text.New("step.noLoopName")
	}
	return text.New("step.noMemmoveName")
}

func (c captions) addWhy() text.Message {
	switch {
	case c.call.Added == 1:
		return text.New("step.addOneWhy")
	case c.Runtime.Buffered:
		return text.New("step.addBufferWhy", "count", c.call.Added)
	}
	return text.New("step.addBatchWhy", "count", c.call.Added)
}

// stepWords is opWords for any step, the one before the call included.
func (c captions) stepWords(step int) (name, purpose, why text.Message) {
	switch {
	case step > 0:
		return c.opWords(c.ops[step-1])
	case len(c.Calls) > 0:
		return text.New("step.beforeName"), text.New("step.beforeTitle"), c.cause()
	case len(c.Lists) == 1 && !c.HasUnknownBase():
		why = text.New("step.noExtensionWhy")
	default:
		why = text.New("step.nothingWhy")
	}
	return text.New("step.nothingName"), text.New("step.nothingTitle"), why
}

func (c captions) stepName(step int) string {
	name, _, _ := c.stepWords(step)
	return c.say(name)
}

// cause says why the call is made, and with these lists.
func (c captions) cause() text.Message {
	newest := c.Lists[c.listAt(0)]
	category := c.slotLabel(newest).String()
	if category == categoryName(newest.Name()) {
		category = text.Printable(newest.Name())
	}
	switch {
	case c.unnamedPart(newest.List) > 0:
		return text.New("step.causeUnnamed", "part", category)
	case newest.Source == attach.FromRuntime:
		return text.New("step.causeInitialize")
	case newest.Source != attach.FromCategory && c.Runtime.Extended:
		return text.New("step.causeExtension")
	case newest.Source != attach.FromCategory:
		return text.New("step.causeOwn")
	case c.name == trackReplay:
		return text.New("step.causeReplay", "category", category)
	case c.HasUnknownBase():
		return text.New("step.causeAssumed", "category", category)
	case !c.call.Batch:
		return text.New("step.causeRealized", "category", category)
	case !c.isLastCall() && c.Runtime.Buffered && c.call.Added == attach.BufferSlots:
		return text.New("step.causeFull")
	case c.class.Realized || c.class.RealizedByOpened && c.Runtime.Buffered:
		return text.New("step.causeEarly", "count", c.call.Added)
	}
	return text.New("step.causeLazy", "count", c.call.Added)
}

func (c captions) stepPanel() Panel {
	_, purpose, why := c.stepWords(c.step)
	panel := Panel{Title: c.say(purpose), Text: c.say(why), Code: []CodeLine{}}
	if len(c.ops) == 0 {
		return panel
	}
	panel.Title = c.say(text.New("step.title", "step", c.step+1, "steps", len(c.ops)+1, "purpose", purpose))
	if c.name == trackReplay && len(c.runtimes) == 1 { // in a comparison, the version takes this place
		panel.Title = c.say(text.New("step.replayTitle", "title", panel.Title))
	}
	panel.CodeTitle = c.say(branchName(c.call))
	if len(c.runtimes) == 1 {
		panel.CodeTitle = c.withVersion(panel.CodeTitle)
	}
	panel.Code = append(panel.Code, CodeLine{Text: fmt.Sprintf("attachLists(addedLists, %d)", c.call.Added)})
	for _, op := range c.ops {
		panel.Code = append(panel.Code, CodeLine{Text: pseudoCode(c.track, op)})
	}
	panel.Code[c.step].Current = true
	return panel
}

func (c captions) trackTitle() text.Message {
	switch {
	case c.name == trackReplay:
		return text.New("diagram.replayTitle")
	case c.HasUnknownBase() && len(c.Calls) > 0 && !c.whatIf && c.contradicted == nil:
		return text.New("diagram.assumedTitle")
	}
	return c.realTitle()
}

// conclusion says why the name in focus ends as it does, once its winner is attached.
func (c captions) conclusion() text.Message {
	places := c.collisions.Places(c.focus)
	if c.focus == "" || places == nil || len(places) == 1 && !c.HasUnknownBase() || c.slotOf(places[0].List) < 0 || c.array != attach.Methods {
		return text.Message{}
	}
	winner := places[0]
	who := c.author(attach.Entry{List: c.collisions.Lists[winner.List], Index: winner.Index})
	where := text.New("diagram.inSlot", "slot", c.slotOf(winner.List))
	if len(places) > 1 && places[1].List == winner.List {
		where = text.New("diagram.inEntry", "slot", c.slotOf(winner.List), "entry", winner.Index)
	}
	_, differs := c.replayChange(c.side, c.focus)
	moral := text.New("diagram.moral", "where", where, "who", who)
	switch {
	case c.name == trackReplay && differs || c.whatIf || c.contradicted != nil:
		moral = text.New("diagram.moralIf", "where", where, "who", who)
	case len(places) == 1 && !c.systemDefinesFocus():
		moral = text.New("diagram.moralOpaque", "where", where, "who", who)
	}
	if !c.isLastCall() {
		return text.New("diagram.moralLater", "moral", moral)
	}
	return moral
}

// pseudoCode writes an operation as pseudo-code, with the call's numbers. It has only C's words, so it needs no translation.
func pseudoCode(t *track, op attach.Op) string {
	field, size, count := arrays[t.array], t.arrayBytes(t.call.Total()), t.count(t.call.Total())
	into, lastOld := "new", strings.Replace(formatAmount(-1, 1, t.call.Old, t.HasUnknownBase()), "+-", "-", 1)
	if t.call.Branch == attach.Grow {
		into = "lists"
	}
	switch op.Kind {
	case attach.Store:
		return field + " = addedLists[0]"
	case attach.Malloc:
		if t.call.Branch == attach.Grow {
			return fmt.Sprintf("%s = malloc(%s); count = %s", field, size, count)
		}
		if t.Runtime.RecountsOld() {
			count = "old.count = " + count
		}
		return fmt.Sprintf("new = malloc(%s); new.count = %s", size, count)
	case attach.Realloc:
		return fmt.Sprintf("%[1]s = realloc(%[1]s, %s); count = %s", field, size, count)
	case attach.Keep:
		return fmt.Sprintf("lists[%d] = old", op.To)
	case attach.Memmove:
		old := t.count(op.Count)
		if strings.Contains(old, "+") {
			old = "(" + old + ")"
		}
		return fmt.Sprintf("memmove(lists + %d, lists, %s × %d)", op.To, old, t.pointerSize)
	case attach.Memcpy:
		return fmt.Sprintf("memcpy(lists, addedLists, %d × %d)", op.Count, t.pointerSize)
	case attach.ShiftLoop:
		return fmt.Sprintf("for (i = %s; i >= 0; i--) new[i + %d] = old[i]", lastOld, op.To)
	case attach.AddLoop:
		return fmt.Sprintf("for (i = 0; i < %d; i++) %s[i] = addedLists[i]", op.Count, into)
	case attach.UnpackLoop:
		return fmt.Sprintf("for (i = 0; i < %s; i++) new[i + %d] = cached[i]", t.count(t.call.Old), op.To)
	case attach.Free:
		return "free(old); " + field + " = new"
	default:
		return field + " = new"
	}
}
