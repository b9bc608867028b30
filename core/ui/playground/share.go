package playground

import (
	"maps"
	"slices"

	"catscan/core/scene"
	"catscan/core/text"
	"catscan/core/ui/view"
)

// Names lists the names of one kind that sharing a scene reveals.
type Names struct {
	Label string   `json:"label"`
	Names []string `json:"names"`
}

// Link is a scene packed for a URL, or a Refusal that says why it cannot be.
type Link struct {
	Packed  string  `json:"packed,omitempty"`
	Refusal string  `json:"refusal,omitempty"`
	Reveals []Names `json:"reveals"`
}

// LinkTo packs a scene's text.
func LinkTo(source string, language text.Language) (Link, error) {
	s, err := scene.Parse([]byte(source))
	if err != nil {
		return Link{}, err
	}
	link := Link{Reveals: namesIn(s, language)}
	if link.Packed, err = s.Pack(); err != nil {
		link.Refusal = view.ErrorText(err, language)
	}
	return link, nil
}

type nameSet map[string]bool

func (set nameSet) add(names ...string) {
	for _, name := range names {
		if name != "" {
			set[text.Printable(name)] = true
		}
	}
}

func namesIn(s *scene.Scene, language text.Language) []Names {
	images, classNames, categoryNames, files := nameSet{}, nameSet{}, nameSet{}, nameSet{}
	members, types := [...]nameSet{{}, {}, {}}, nameSet{}
	addProperties := func(list []scene.Property) {
		for _, property := range list {
			members[properties].add(property.Name)
			types.add(property.Attributes)
		}
	}
	for _, image := range s.Images {
		images.add(image.Name, image.InstallName)
		files.add(image.Member)
		for _, link := range image.Links {
			images.add(link.Name)
		}
		for _, class := range image.Classes {
			classNames.add(class.Name, class.RuntimeName, class.SuperName())
			images.add(class.Library)
		}
		for _, category := range image.Categories {
			classNames.add(category.Class)
			categoryNames.add(category.Name)
			images.add(category.Library)
		}
		for _, body := range image.Bodies() {
			files.add(body.Object)
			addProperties(body.Properties)
			for _, method := range body.Methods {
				members[methods].add(method.Name)
				members[methods].add(method.Candidates...)
				files.add(method.Object, method.File)
				types.add(method.Types)
				if method.Owner != nil {
					categoryNames.add(*method.Owner)
				}
			}
			for _, swizzle := range body.Swizzles {
				classNames.add(swizzle.Class, swizzle.WithClass)
				members[methods].add(swizzle.Method, swizzle.With)
			}
			for _, protocol := range body.Protocols {
				members[protocols].add(protocol.Name)
				addProperties(protocol.Properties)
			}
		}
	}
	var all []Names
	list := func(label text.Message, set nameSet) {
		if len(set) > 0 {
			all = append(all, Names{label.In(language), slices.Sorted(maps.Keys(set))})
		}
	}
	list(text.New("edit.images"), images)
	list(text.New("edit.classes"), classNames)
	list(text.New("edit.categories"), categoryNames)
	list(text.New("edit.methods"), members[methods])
	list(text.New("edit.properties"), members[properties])
	list(text.New("edit.protocols"), members[protocols])
	list(text.New("edit.files"), files)
	list(text.New("edit.types"), types)
	return all
}
