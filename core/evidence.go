package core

import "catscan/core/read/input"

// ProbeEvidence counts the dSYMs, link maps and console logs among the files, and those of them that describe one of the images.
func (s *Scan) ProbeEvidence() (given, matched int) {
	for _, file := range s.files.Files {
		if file.Kind != input.LinkMap && file.Kind != input.ConsoleLog && (file.Kind != input.Binary || !file.ProbeDSYM()) {
			continue
		}
		given++
		if len(s.Results) > 0 && s.Results[0].Evidence.Refusal(file).Reason.IsZero() && s.refusedLogs[file].IsZero() {
			matched++
		}
	}
	return given, matched
}
