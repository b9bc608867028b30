package core

import (
	"catscan/core/check"
	"catscan/core/launch/dyld"
	"catscan/core/read/console"
	"catscan/core/read/input"
	"catscan/core/text"
)

// matchLogs gives each run of each console log to the process that it fits best. It says why a log fits none.
func matchLogs(files *input.Set, processes []*dyld.Process) (logs map[*dyld.Process][]*check.Log, refusals map[*input.File]text.Message) {
	logs, refusals = map[*dyld.Process][]*check.Log{}, map[*input.File]text.Message{}
	for _, file := range files.Files {
		var refusal text.Message
		taken := false
		for _, run := range file.Runs {
			p, log, why := bestFit(file.Path, run, processes)
			if log != nil {
				logs[p], taken = append(logs[p], log), true
			} else if refusal.IsZero() {
				refusal = why
			}
		}
		if !taken && !refusal.IsZero() {
			refusals[file] = refusal
		}
	}
	return logs, refusals
}

// bestFit gives the first process's reason if the run fits none.
func bestFit(file string, run *console.Run, processes []*dyld.Process) (process *dyld.Process, best *check.Log, refusal text.Message) {
	refusal = text.New("console.noApp")
	for i, p := range processes {
		log, why := check.MatchLog(file, run, p)
		if i == 0 {
			refusal = why
		}
		if log != nil && (best == nil || log.ImageCount() > best.ImageCount()) {
			process, best = p, log
		}
	}
	return process, best, refusal
}
