package scene

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/text"
)

// SwizzleKinds names each objc.SwizzleKind. The first is the default.
var SwizzleKinds = []string{
	objc.Exchange: "exchange", objc.AddOrExchange: "addOrExchange", objc.SetImplementation: "setImplementation", objc.Replace: "replace",
}

// Swizzle is a change to a method that the +load of a class or a category makes. Without a +load, it is made later.
type Swizzle struct {
	Kind string `json:"kind,omitempty"`
	// Class is the class of Method. By default it is the class that holds the swizzle, or that its category extends.
	Class string `json:"class,omitempty"`
	// Method and With are a sign and a selector. With is empty for a function or a block.
	Method string `json:"method"`
	With   string `json:"with,omitempty"`
	// WithClass is the class of With, and by default that of Method.
	WithClass string `json:"withClass,omitempty"`
	// SkipsOriginal is set for a hook that does not call what it replaces.
	SkipsOriginal bool `json:"skipsOriginal,omitempty"`
}

// NewSwizzle captures a swizzle between two named classes, for a body that belongs to the class named holder.
func NewSwizzle(from objc.Swizzle, holder, class, withClass string) Swizzle {
	signed := func(method objc.Message) string { return method.Side.Sign() + text.Printable(method.Selector) }
	swizzle := Swizzle{Kind: SwizzleKinds[from.Kind], Method: signed(from.Target), SkipsOriginal: !from.KeepsOriginal}
	if class != holder {
		swizzle.Class = text.Printable(class)
	}
	if from.With.Selector != "" {
		swizzle.With = signed(from.With)
	}
	if withClass != class {
		swizzle.WithClass = text.Printable(withClass)
	}
	return swizzle
}

func (s *Swizzle) kind() objc.SwizzleKind {
	return objc.SwizzleKind(max(slices.Index(SwizzleKinds, s.Kind), 0))
}

// parseMessage reads a sign and a selector.
func parseMessage(signed string, class objc.ClassRef) (objc.Message, bool) {
	for _, side := range objc.Sides {
		if selector, ok := strings.CutPrefix(signed, side.Sign()); ok && selector != "" && !strings.ContainsAny(selector, " ([") {
			return objc.Message{Class: class, Side: side, Selector: selector}, true
		}
	}
	return objc.Message{}, false
}

// Check gives the reason why the swizzle cannot be made, if any, as a text.Message.
func (s *Swizzle) Check() error {
	if err := oneOf("kind", s.Kind, SwizzleKinds); err != nil {
		return err
	}
	_, hasMethod := parseMessage(s.Method, objc.ClassRef{})
	_, hasWith := parseMessage(s.With, objc.ClassRef{})
	switch {
	case !hasMethod:
		return text.New("hook.badSelector", "value", text.Clip(s.Method))
	case !hasWith && s.With != "":
		return text.New("hook.badSelector", "value", text.Clip(s.With))
	case !hasWith && (s.kind() == objc.Exchange || s.kind() == objc.AddOrExchange):
		return text.New("hook.noWith", "method", s.Method)
	default:
		return nil
	}
}

// addSwizzles gives the image the swizzles of a body, whose lists have been built and whose class is holder.
func (b *builder) addSwizzles(body *Body, lists *objc.Lists, holder objc.ClassRef) {
	classRef := func(name string, otherwise objc.ClassRef) objc.ClassRef {
		if cmp.Or(name, otherwise.Name) == otherwise.Name {
			return otherwise
		}
		return objc.ClassRef{Name: name}
	}
	for _, from := range body.Swizzles {
		swizzle := objc.Swizzle{Kind: from.kind(), KeepsOriginal: !from.SkipsOriginal}
		swizzle.Target, _ = parseMessage(from.Method, classRef(from.Class, holder))
		swizzle.With, _ = parseMessage(from.With, classRef(from.WithClass, swizzle.Target.Class))
		if index := lists.LoadIndex(); index >= 0 {
			swizzle.AtLoad, swizzle.By = true, lists.Methods[objc.Meta].Methods[index].IMP
		}
		b.image.Swizzles = append(b.image.Swizzles, swizzle)
	}
}

// inOldestVersion marks a copy of the scene with the oldest format that can hold it, so that older releases open all that they can.
func (s *Scene) inOldestVersion() *Scene {
	marked := *s
	marked.Version = 1
	for _, image := range s.Images {
		if slices.ContainsFunc(image.Bodies(), func(body *Body) bool { return len(body.Swizzles) > 0 }) {
			marked.Version = 2
		}
	}
	return &marked
}
