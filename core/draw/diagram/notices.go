package diagram

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

const kindInfo, kindAssumption, kindWarning, kindWhatIf = "info", "assumption", "warning", "whatif"

// noticeList collects what the picture assumes, and where it is not what the reader may take it for.
type noticeList struct {
	*request
	all []Notice
}

func (n *noticeList) add(kind string, message text.Message, action *Action) {
	if message.IsZero() {
		return
	}
	// A what-if's notice holds the way back. A comparison and an overview have no heading that says what really happens.
	above := kind == kindWhatIf || kind == kindWarning && n.Mode == modeOverview ||
		len(n.runtimes) > 1 && kind != kindAssumption && action == nil
	n.all = append(n.all, Notice{Kind: kind, Text: n.say(message), Action: action, Above: above})
}

// generalNotices starts a list with the notices that hold in every mode.
func generalNotices(r *request) *noticeList {
	const named = 3
	n := &noticeList{request: r, all: []Notice{}}
	for _, unread := range first(r.Unread, named) {
		n.add(kindWarning, unread, nil)
	}
	if more := len(r.Unread) - named; more > 0 {
		n.add(kindWarning, text.New("notice.moreUnread", "count", more), nil)
	}
	if r.whatIf {
		n.add(kindWhatIf, text.New("notice.whatIf"), &Action{Label: r.say(text.New("notice.whatIfBack"))})
	}
	if later := len(r.class.DlopenCategories); later > 0 {
		n.add(kindInfo, text.New("notice.later", "count", later), nil)
	}
	return n
}

// addForAttaching adds the notices about the real track.
func (n *noticeList) addForAttaching(actual *track) {
	n.add(kindAssumption, n.assumption(actual.Runtime), nil)
	if slices.ContainsFunc(actual.Lists, func(slot attach.Slot) bool { return slot.Image != nil && slot.Image.Kind.Static() }) {
		n.add(kindAssumption, text.New("notice.unlinked"), nil)
	}
	n.add(kindInfo, n.whyNoMemmove(actual), nil)
	if n.mergedArray && !n.HideVerdicts {
		n.add(kindWarning, n.changedWinner(), nil)
	}
	if slices.ContainsFunc(n.runtimes, func(r attach.Runtime) bool { return r.Loops != actual.Runtime.Loops }) {
		n.add(kindAssumption, text.New("notice.whyLoops"), nil)
	} else if len(n.runtimes) == 1 && actual.Runtime.Loops && n.Mode == modeAttach {
		n.add(kindInfo, text.New("notice.loops"), nil)
	}
	header := n.header()
	matching := attach.RuntimeOf(header.EquivalentIOSVersion())
	if !slices.ContainsFunc(n.runtimes, func(r attach.Runtime) bool { return r.FirstIOSVersion >= matching.FirstIOSVersion }) {
		n.add(kindInfo,
			text.New("notice.newerOS", "os", header.MinOS.String(), "shown", actual.Runtime.Version, "matching", matching.Version),
			&Action{Label: n.say(text.New("notice.showRuntime", "version", matching.Version)), Runtime: matching.Version})
	}
}

// assumption says what is assumed about a class whose own lists cannot be read.
func (n *noticeList) assumption(runtime attach.Runtime) text.Message {
	switch def := n.class.Def; {
	case def != nil && def.Stub:
		return text.New("notice.stub", "class", n.class.Name)
	case def != nil:
		return text.Message{}
	case !n.class.System:
		return text.New("notice.missing", "class", n.class.Name)
	case runtime.Preattached:
		return text.New("notice.systemPreattached", "class", n.class.Name)
	case runtime.Early:
		return text.New("notice.systemEarly", "class", n.class.Name)
	}
	return text.New("notice.system", "class", n.class.Name)
}

// whyNoMemmove says why the lists are fewer than the source has, or why none is ever moved aside.
func (n *noticeList) whyNoMemmove(t *track) text.Message {
	moves := slices.ContainsFunc(t.Calls, attach.Call.MakesRoom)
	missing := captions{t}.moveName()
	switch {
	case n.mergedArray && len(t.collisions.hasDuplicate) > 0 && n.HasUnnamedParts():
		if n.hasNamelessOwner() {
			return text.New("evidence.mergedNameless")
		}
		return text.New("notice.mergedStripped")
	case n.mergedArray && slices.ContainsFunc(t.Lists, n.isPerhapsMerged):
		return text.New("notice.perhapsMerged")
	case n.mergedArray && moves:
		return text.New("notice.partlyMerged")
	case n.mergedArray && n.class.Def != nil && n.class.Def.Swift:
		return text.New("notice.mergedSwift", "missing", missing)
	case n.mergedArray:
		return text.New("notice.merged", "missing", missing)
	case len(t.collisions.hasDuplicate) > 0 || n.array != attach.Methods && n.unmerged != n.class:
		return text.New("notice.mergedEntries")
	case n.array == attach.Protocols && n.side == objc.Meta && t.Runtime.Buffered:
		return text.New("notice.metaProtocols")
	case moves || n.Mode != modeAttach:
		return text.Message{}
	case len(t.Lists) < 3:
		return text.New("notice.few", "missing", missing)
	case n.class.Realized || n.class.RealizedByOpened && t.Runtime.Buffered:
		return text.New("notice.early", "missing", missing)
	}
	return text.New("notice.lazy", "missing", missing)
}

func (n *noticeList) isPerhapsMerged(slot attach.Slot) bool {
	cut := n.merged[slot.MethodList]
	return cut != nil && cut.Unproven
}

// changedWinner names a winner that the replay gets differently: the marked selector's, or the first.
func (n *noticeList) changedWinner() text.Message {
	changes := n.replayChanges(n.side)
	if len(changes) == 0 {
		return text.Message{}
	}
	change := changes[max(slices.IndexFunc(changes, func(c attach.ChangedWinner) bool { return c.Selector == n.Selector }), 0)]
	return text.New("notice.upset", "count", len(changes), "name", n.entryName(change.Selector),
		"real", n.definer(n.class.Name, change.Was), "replay", n.definer(n.class.Name, change.Now))
}

// hasNamelessOwner reports whether the class has a method that no dSYM or link map would name.
func (n *noticeList) hasNamelessOwner() bool {
	for _, owners := range n.unmerger.Owners {
		if slices.ContainsFunc(owners, func(owner objc.Owner) bool { return owner.Nameless }) {
			return true
		}
	}
	return false
}
