package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// selectorWords give selectors a realistic length and shared beginnings.
var selectorWords = strings.Fields("Account Banner Cell Did Event Frame Item List Load Model Reload Set Should State Title Update With")

// source writes Objective-C whose selectors are drawn from a fixed number of
// names, so that some meet by chance on the system classes.
type source struct {
	strings.Builder
	random *rand.Rand
	names  int
}

func newSource(stream, names int) *source {
	s := &source{random: rand.New(rand.NewPCG(*seed, uint64(stream))), names: names}
	s.WriteString("#import <UIKit/UIKit.h>\n")
	return s
}

func (s *source) save(dir, name string) error {
	return os.WriteFile(filepath.Join(dir, name+".m"), []byte(s.String()), 0o644)
}

func (s *source) class(name string) {
	fmt.Fprintf(s, "@interface %s : NSObject { int count; id delegate; } @end\n", name)
	s.implementation(name, 10, 3)
}

func (s *source) declare(class string) { fmt.Fprintf(s, "@interface %s : NSObject @end\n", class) }

func (s *source) category(class, name string) { s.implementation(class+" ("+name+")", 7, 1) }

func (s *source) implementation(head string, instanceMethods, classMethods int) {
	fmt.Fprintf(s, "@implementation %s\n", head)
	for used := map[int]bool{}; len(used) < instanceMethods+classMethods; {
		n := s.random.IntN(s.names)
		if used[n] {
			continue
		}
		sign := "-"
		if len(used) >= instanceMethods {
			sign = "+"
		}
		used[n] = true
		fmt.Fprintf(s, "%s (int)%s%s { return %d; }\n", sign, selector(n), []string{"", ":(int)value"}[n%2], n)
	}
	s.WriteString("@end\n")
}

func selector(n int) string {
	name := ""
	for rest := n; len(name) < 16; rest /= len(selectorWords) {
		name += selectorWords[rest%len(selectorWords)]
	}
	return fmt.Sprint(strings.ToLower(name[:1]), name[1:], n)
}

// module writes classes and a quarter as many categories, 15 methods a class in all.
// Three categories in four extend a system class; the rest, a class of module extended.
func (s *source) module(number, classes, extended int) *source {
	for i := range classes {
		s.class(fmt.Sprintf("Model%d_%d", number, i))
	}
	for i := range classes / 4 {
		class := []string{"NSString", "UIView", "NSObject", fmt.Sprintf("Model%d_%d", extended, i)}[i%4]
		if i%4 == 3 && extended != number {
			s.declare(class)
		}
		s.category(class, fmt.Sprintf("Extra%d_%d", number, i))
	}
	return s
}
