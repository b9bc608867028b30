package diagram

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

const kindInfo, kindAssumption, kindWarning, kindWhatIf = "info", "assumption", "warning", "whatif"

func (d *drawing) notice(kind string, message text.Message, action *Action) {
	if !message.IsZero() {
		d.figure.Notices = append(d.figure.Notices, Notice{Kind: kind, Text: d.say(message), Action: action})
	}
}

// addNotices says what the picture assumes, and where it is not what the reader may take it for.
func (d *drawing) addNotices() {
	const named = 3
	for _, unread := range first(d.Unread, named) {
		d.notice(kindWarning, unread, nil)
	}
	if more := len(d.Unread) - named; more > 0 {
		d.notice(kindWarning, text.New("notice.moreUnread", "count", more), nil)
	}
	if d.whatIf {
		d.notice(kindWhatIf, text.New("notice.whatIf"), &Action{Label: d.say(text.New("notice.whatIfBack"))})
	}
	if later := len(d.class.DlopenCategories); later > 0 {
		d.notice(kindInfo, text.New("notice.later", "count", later), nil)
	}
	if d.Mode == ModeSend {
		return
	}
	truth := d.tracks[0]
	d.notice(kindAssumption, d.assumption(truth.Runtime), nil)
	if slices.ContainsFunc(truth.Lists, func(slot attach.Slot) bool { return slot.Image != nil && slot.Image.Kind.Static() }) {
		d.notice(kindAssumption, text.New("notice.unlinked"), nil)
	}
	d.notice(kindInfo, d.whyNoMemmove(truth), nil)
	if d.mergedHere && !d.HideVerdicts {
		d.notice(kindWarning, d.upset(), nil)
	}
	if slices.ContainsFunc(d.runtimes, func(r attach.Runtime) bool { return r.Loops != truth.Runtime.Loops }) {
		d.notice(kindAssumption, text.New("notice.whyLoops"), nil)
	} else if len(d.runtimes) == 1 && truth.Runtime.Loops && d.Mode == modeAttach {
		d.notice(kindInfo, text.New("notice.loops"), nil)
	}
	header := d.header()
	if matching := attach.RuntimeOf(header.EquivalentIOSVersion()); !slices.ContainsFunc(d.runtimes, func(r attach.Runtime) bool { return r.FirstIOSVersion >= matching.FirstIOSVersion }) {
		d.notice(kindInfo,
			text.New("notice.newerOS", "os", header.MinOS.String(), "shown", truth.Runtime.Version, "matching", matching.Version),
			&Action{Label: d.say(text.New("notice.showRuntime", "version", matching.Version)), Runtime: matching.Version})
	}
}

func (d *drawing) assumption(runtime attach.Runtime) text.Message {
	switch def := d.class.Def; {
	case def != nil && def.Stub:
		return text.New("notice.stub", "class", d.class.Name)
	case def != nil:
		return text.Message{}
	case !d.class.System:
		return text.New("notice.missing", "class", d.class.Name)
	case runtime.Preattached:
		return text.New("notice.systemPreattached", "class", d.class.Name)
	case runtime.Early:
		return text.New("notice.systemEarly", "class", d.class.Name)
	}
	return text.New("notice.system", "class", d.class.Name)
}

// whyNoMemmove says why the lists are fewer than the source has, or why none is ever moved aside.
func (d *drawing) whyNoMemmove(t *track) text.Message {
	moves := t.Takes(attach.Many) || t.Takes(attach.Unpack)
	missing := "memmove"
	if t.Runtime.Loops {
		missing = d.say(text.New("notice.shifting"))
	}
	switch {
	case d.mergedHere && moves:
		return text.New("notice.partlyMerged")
	case d.mergedHere && d.class.Def != nil && d.class.Def.Swift:
		return text.New("notice.mergedSwift", "missing", missing)
	case d.mergedHere:
		return text.New("notice.merged", "missing", missing)
	case len(t.repeats) > 0 && d.array == attach.Methods:
		return text.New("notice.mergedStripped")
	case len(t.repeats) > 0 || d.array != attach.Methods && d.unmerged != d.class:
		return text.New("notice.mergedEntries")
	case d.array == attach.Protocols && d.side == objc.Meta && t.Runtime.Buffered:
		return text.New("notice.metaProtocols")
	case moves || d.Mode != modeAttach:
		return text.Message{}
	case len(t.Lists) < 3:
		return text.New("notice.few", "missing", missing)
	case d.class.Realized:
		return text.New("notice.early", "missing", missing)
	}
	return text.New("notice.lazy", "missing", missing)
}

// upset names a winner that the replay gets differently: the marked selector's, or the first.
func (d *drawing) upset() text.Message {
	changes := d.replayChanges(d.side)
	if len(changes) == 0 {
		return text.Message{}
	}
	change := changes[max(slices.IndexFunc(changes, func(c attach.ChangedWinner) bool { return c.Selector == d.Selector }), 0)]
	return text.New("notice.upset", "count", len(changes), "name", d.entryName(change.Selector),
		"real", d.definer(d.class.Name, change.Was), "replay", d.definer(d.class.Name, change.Now))
}
