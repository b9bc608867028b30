package origin

// WithPauses runs work, and calls pause before each image whose code it reads. The Evidence may be used during a pause.
func (e *Evidence) WithPauses(pause, work func()) {
	e.onPause = pause
	defer func() { e.onPause = nil }()
	work()
}

func (e *Evidence) pause() {
	if e.onPause == nil || e.paused {
		return
	}
	e.paused = true
	defer func() { e.paused = false }()
	e.onPause()
}
