package view

import (
	"iter"

	"catscan/core/text"
)

// codeReading is a reading of the code that has been begun.
type codeReading struct {
	step func() (struct{}, bool)
	stop func()
}

// abandoned unwinds a reading whose session was closed.
type abandoned struct{}

// ReadCode adds the bodies, senders and hooks that were left for after the first paint.
func (s *Session) ReadCode() {
	for s.ReadSomeCode() {
		continue
	}
}

// ReadSomeCode does about one image's share of ReadCode, and reports whether more is left.
// Until none is, the session answers as it did without the code.
func (s *Session) ReadSomeCode() bool {
	if !s.Scan.CodePostponed() {
		return false
	}
	if s.reading == nil {
		step, stop := iter.Pull(s.readInSteps)
		s.reading = &codeReading{step, stop}
	}
	_, more := s.reading.step()
	if !more {
		s.reading = nil
	}
	return s.Scan.CodePostponed()
}

func (s *Session) readInSteps(yield func(struct{}) bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (abandoned{}) {
			panic(cause)
		}
	}()
	pause := func() {
		if !yield(struct{}{}) {
			panic(abandoned{})
		}
	}
	read := func() {
		whole := New(s.Scan.ReadCode())
		whole.View("", text.English) // ranking the findings reads their senders
		*s = *whole
	}
	if len(s.Scan.Results) == 0 {
		read()
		return
	}
	s.Scan.Results[0].Evidence.WithPauses(pause, read)
}

// Close ends a reading of the code that is unfinished, which would keep the scan in memory.
func (s *Session) Close() {
	if s.reading != nil {
		s.reading.stop()
	}
}
