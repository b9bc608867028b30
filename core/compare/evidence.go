package compare

import "catscan/core/text"

// withEvidence adds to an undecided change the evidence that would decide it, for each build that lacks the owner.
// It adds nothing where no evidence would name that owner.
func withEvidence(change text.Message, was, is Identity) text.Message {
	earlier := was.naming
	if was.container == nil { // a baseline does not say what its build lacked
		earlier = is.naming
	}
	lacksEarlier, lacksToday := was.Owner == "", is.Owner == ""
	switch {
	case lacksEarlier && earlier.IsZero(), lacksToday && is.naming.IsZero():
		return change
	case lacksEarlier && lacksToday:
		return text.New("evidence.forBothBuilds", "change", change, "evidence", is.naming.Message())
	case lacksEarlier:
		return text.New("evidence.forEarlierBuild", "change", change, "evidence", earlier.Message())
	default:
		return text.New("evidence.forThisBuild", "change", change, "evidence", is.naming.Message())
	}
}
