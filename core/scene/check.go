package scene

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/text"
)

// Check gives the first reason why the scene cannot be built, as a text.Message.
func (s *Scene) Check() error {
	classes := 0
	for _, image := range s.Images {
		if image == nil || slices.Contains(image.Classes, nil) || slices.Contains(image.Categories, nil) {
			return text.New("scene.null")
		}
		classes += len(image.Classes)
	}
	switch {
	case len(s.Images) == 0:
		return text.New("scene.noImages")
	case len(s.Images) > MaxImages || classes > MaxClasses:
		return text.New("scene.tooMany", "images", MaxImages, "classes", MaxClasses)
	}
	if err := cmp.Or(oneOf("arch", s.Arch, objc.Archs), oneOf("platform", s.Platform, objc.Platforms), checkOS(s.MinOS)); err != nil {
		return err
	}
	for index := range s.Images {
		if err := s.checkImage(index); err != nil {
			return err
		}
	}
	return nil
}

func oneOf[T ~string](key string, value T, allowed []T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	return text.New("scene.badChoice", "key", key, "value", string(value), "allowed", names)
}

// parseOS reads 16, 16.4 or 16.4.1.
func parseOS(version string) (objc.Version, bool) {
	var parts [3]int
	for i, digits := range strings.SplitN(version, ".", len(parts)) {
		part, err := strconv.ParseUint(digits, 10, 8)
		if err != nil {
			return 0, false
		}
		parts[i] = int(part)
	}
	return objc.NewVersion(parts[0], parts[1]), true
}

func checkOS(version string) error {
	if _, ok := parseOS(version); !ok && version != "" {
		return text.New("scene.badOS", "value", version)
	}
	return nil
}

func (s *Scene) checkImage(index int) error {
	image, kind := s.Images[index], s.KindOf(index)
	switch {
	case image.Name == "":
		return text.New("scene.unnamedImage")
	case kind == Executable && index > 0:
		return text.New("scene.executableFirst", "name", image.Name)
	case kind == Object && s.KindOf(0) == Executable:
		return text.New("scene.objectInApp", "name", image.Name)
	case image.Member != "" && kind != Object, image.Merged && kind == Object, image.Dlopen && kind != Library:
		return text.New("scene.wrongKind", "name", image.Name)
	case image.Member == "" && slices.ContainsFunc(s.Images[:index], func(other *Image) bool { return other.Name == image.Name }):
		return text.New("scene.imageTwice", "name", image.Name)
	}
	if err := cmp.Or(oneOf("kind", kind, []string{Executable, Library, Object}), checkOS(image.MinOS)); err != nil {
		return err
	}
	defined := map[string]bool{}
	for _, class := range image.Classes {
		switch {
		case class.Name == "":
			return text.New("scene.unnamedClass", "image", image.Name)
		case defined[class.Name]:
			return text.New("scene.classTwice", "name", class.Name, "image", image.Name)
		}
		defined[class.Name] = true
		if err := class.check(); err != nil {
			return text.New("scene.within", "holder", class.Name, "problem", err)
		}
	}
	for _, category := range image.Categories {
		if category.Class == "" || category.Name == "" {
			return text.New("scene.unnamedCategory", "image", image.Name)
		}
		if err := category.check(); err != nil {
			return text.New("scene.within", "holder", objc.CategoryName(category.Class, category.Name), "problem", err)
		}
	}
	return nil
}

func (b *Body) check() error {
	for _, name := range slices.Sorted(maps.Keys(b.Lists)) {
		if err := oneOf("lists", name, listNames); err != nil {
			return err
		}
	}
	for i := range b.Methods {
		if _, _, err := b.Methods[i].Entry(); err != nil {
			return err
		}
	}
	for i := range b.Swizzles {
		if err := b.Swizzles[i].Check(); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(b.Properties, func(p Property) bool { return p.Name == "" }) ||
		slices.ContainsFunc(b.Protocols, func(p Protocol) bool { return p.Name == "" }) {
		return text.New("scene.unnamedEntry")
	}
	return nil
}
