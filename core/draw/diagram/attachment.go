package diagram

// attachment is the state of the attach and overview modes: the tracks, and the step that the reader is at.
type attachment struct {
	*request
	// tracks holds the real track, then the replay if there is one.
	tracks []*track
	// stepped holds the track that the reader steps through, once for each runtime.
	stepped []*track
	// step is the current step, from 0, and steps counts those of the current call.
	step, steps int
}

func newAttachment(r *request) *attachment {
	actual := newTrack(r, trackReal, r.runtimes[0])
	a := &attachment{request: r, tracks: []*track{actual}}
	if r.mergedArray || r.Mode == modeAttach && (actual.batchAvoidsMemmove() || r.Track == trackReplay) {
		a.tracks = append(a.tracks, newTrack(r, trackReplay, r.runtimes[0]))
	}
	leader := actual
	if r.Track == trackReplay || r.Track == "" && startOnReplay(actual) {
		leader = a.tracks[len(a.tracks)-1]
	}
	leader.seek(r.Call, r.Step)
	a.stepped = []*track{leader}
	for _, runtime := range r.runtimes[1:] {
		follower := newTrack(r, leader.name, runtime)
		follower.id += "-compared"
		follower.follow(leader)
		a.stepped = append(a.stepped, follower)
	}
	if r.Mode == modeAttach {
		a.steps = a.stepsOf(leader.callIndex + 1)
		a.goTo(clamp(r.Step, leader.step+1, a.steps) - 1)
	}
	return a
}

func (a *attachment) goTo(step int) {
	a.step = step
	for _, t := range a.stepped {
		t.step, t.isStepped = min(step, len(t.ops)), true
	}
}

// stepsOf counts the steps of a call of the stepped track. In a comparison, the runtime with more steps decides.
func (a *attachment) stepsOf(call int) int {
	leader := *a.stepped[0]
	leader.seek(call, 0)
	ops := len(leader.ops)
	for _, other := range a.stepped[1:] {
		follower := *other
		follower.follow(&leader)
		ops = max(ops, len(follower.ops))
	}
	return ops + 1
}
