package check

// ParseSeverity is the inverse of String.
func ParseSeverity(name string) (Severity, bool) {
	for _, severity := range []Severity{Note, Warning, Error} {
		if severity.String() == name {
			return severity, true
		}
	}
	return Note, false
}

// RuleNames spells Rules as users do.
func RuleNames() []string {
	names := make([]string, len(Rules))
	for i, rule := range Rules {
		names[i] = string(rule)
	}
	return names
}
