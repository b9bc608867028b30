package diagram

import (
	"fmt"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/text"
)

func branchName(call attach.Call) text.Message {
	switch {
	case call.Branch == attach.Single:
		return text.New("step.single")
	case call.Branch == attach.Grow && call.Old == 0:
		return text.New("step.growEmpty")
	case call.Branch == attach.Grow:
		return text.New("step.grow")
	case call.Branch == attach.Unpack:
		return text.New("step.unpack")
	}
	return text.New("step.many")
}

// opWords gives an operation's name in the picture, its purpose, and one sentence of why.
func (d *drawing) opWords(t *track, op attach.Op) (name, purpose, why text.Message) {
	switch op.Kind {
	case attach.Store:
		return text.New("step.storeName"), text.New("step.storeTitle"), text.New("step.storeWhy")
	case attach.Malloc:
		why = text.New("step.mallocWhy", "count", t.count(t.call.Total()))
		if t.call.Branch == attach.Many {
			why = text.New("step.mallocAgainWhy", "count", t.count(t.call.Total()))
		}
		return text.New("step.mallocName"), text.New("step.mallocTitle"), why
	case attach.Realloc:
		return text.New("step.reallocName"), text.New("step.reallocTitle"), text.New("step.reallocWhy", "count", t.call.Added)
	case attach.Keep:
		return text.New("step.keepName"), text.New("step.keepTitle"), text.New("step.keepWhy", "slot", op.To)
	case attach.Memmove:
		return text.New("step.memmoveName"), text.New("step.roomTitle"), text.New("step.memmoveWhy", "count", op.To)
	case attach.Memcpy:
		return text.New("step.memcpyName"), text.New("step.addTitle"), addWhy(t)
	case attach.ShiftLoop:
		return text.New("step.shiftName"), text.New("step.roomTitle"), text.New("step.shiftWhy", "count", op.To)
	case attach.AddLoop:
		return text.New("step.addName"), text.New("step.addTitle"), addWhy(t)
	case attach.UnpackLoop:
		return text.New("step.shiftName"), text.New("step.unpackTitle"), text.New("step.unpackWhy")
	case attach.Free:
		return text.New("step.freeName"), text.New("step.freeTitle"), text.New("step.freeWhy")
	default:
		return text.New("step.publishName"), text.New("step.publishTitle"), text.New("step.publishWhy")
	}
}

func addWhy(t *track) text.Message {
	switch {
	case t.call.Added == 1:
		return text.New("step.addOneWhy")
	case t.Runtime.Buffered:
		return text.New("step.addBufferWhy", "count", t.call.Added)
	}
	return text.New("step.addBatchWhy", "count", t.call.Added)
}

// stepWords is opWords for any step, the one before the call included.
func (d *drawing) stepWords(t *track, step int) (name, purpose, why text.Message) {
	switch {
	case step > 0:
		return d.opWords(t, t.ops[step-1])
	case len(t.Calls) > 0:
		return text.New("step.beforeName"), text.New("step.beforeTitle"), d.cause(t)
	case len(t.Lists) == 1 && !t.HasUnknownBase():
		why = text.New("step.noExtensionWhy")
	default:
		why = text.New("step.nothingWhy")
	}
	return text.New("step.nothingName"), text.New("step.nothingTitle"), why
}

func (d *drawing) stepName(t *track, step int) string {
	name, _, _ := d.stepWords(t, step)
	return d.say(name)
}

// cause says why the call is made, and with these lists.
func (d *drawing) cause(t *track) text.Message {
	newest := t.Lists[t.listAt(0)]
	switch {
	case newest.Source == attach.FromRuntime:
		return text.New("step.causeInitialize")
	case newest.Source != attach.FromCategory && t.Runtime.Extended:
		return text.New("step.causeExtension")
	case newest.Source != attach.FromCategory:
		return text.New("step.causeOwn")
	case t.name == trackReplay:
		return text.New("step.causeReplay", "category", newest.Category.Name)
	case t.HasUnknownBase():
		return text.New("step.causeAssumed", "category", newest.Category.Name)
	case !t.call.Batch:
		return text.New("step.causeRealized", "category", newest.Category.Name)
	case !t.final():
		return text.New("step.causeFull")
	case d.class.Realized:
		return text.New("step.causeEarly", "count", t.call.Added)
	}
	return text.New("step.causeLazy", "count", t.call.Added)
}

func (d *drawing) stepPanel(t *track) Panel {
	_, purpose, why := d.stepWords(t, t.step)
	panel := Panel{Title: d.say(purpose), Text: d.say(why), Code: []CodeLine{}}
	if len(t.ops) == 0 {
		return panel
	}
	panel.Title = d.say(text.New("step.title", "step", t.step+1, "steps", len(t.ops)+1, "purpose", purpose))
	if t.name == trackReplay {
		panel.Title = d.say(text.New("step.replayTitle", "title", panel.Title))
	}
	panel.CodeTitle = "objc4-" + t.Runtime.Version + " · " + d.say(branchName(t.call))
	panel.Code = append(panel.Code, CodeLine{Text: fmt.Sprintf("attachLists(addedLists, %d)", t.call.Added)})
	for _, op := range t.ops {
		panel.Code = append(panel.Code, CodeLine{Text: d.code(t, op)})
	}
	panel.Code[t.step].Current = true
	return panel
}

// code writes an operation as pseudo-code, with the call's numbers.
func (d *drawing) code(t *track, op attach.Op) string {
	field, size, count := arrays[d.array], d.arrayBytes(t, t.call.Total()), t.count(t.call.Total())
	into, lastOld := "new", strings.Replace(amount(-1, 1, t.call.Old, t.HasUnknownBase()), "+-", "-", 1)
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
		return fmt.Sprintf("memmove(lists + %d, lists, %s × %d)", op.To, old, d.word)
	case attach.Memcpy:
		return fmt.Sprintf("memcpy(lists, addedLists, %d × %d)", op.Count, d.word)
	case attach.ShiftLoop:
		return fmt.Sprintf("for i = %s down to 0: new[i + %d] = old[i]", lastOld, op.To)
	case attach.AddLoop:
		return fmt.Sprintf("for i = 0 to %d: %s[i] = addedLists[i]", op.Count-1, into)
	case attach.UnpackLoop:
		return fmt.Sprintf("for i = 0 to %s: new[i + %d] = cached[i]", lastOld, op.To)
	case attach.Free:
		return "free(old); " + field + " = new"
	default:
		return field + " = new"
	}
}
