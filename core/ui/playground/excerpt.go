package playground

import (
	"cmp"
	"slices"

	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/view"
)

// ExcerptRequest asks for the scene of the class with a key.
type ExcerptRequest struct {
	Class string
	// Whole asks for all of a process that came from a scene, and not only what bears on the class.
	Whole bool
}

// Excerpt is a scene's text, and every name in it.
type Excerpt struct {
	Scene string `json:"scene"`
	// Class is the class's key in the scene. If two classes share a name, it may differ from the key in the binary.
	Class string `json:"class"`
	// Images carries a what-if over. For each image that launch loads, it holds the image's index in the scene's load
	// order, or -1 if the scene leaves it out.
	Images  []int   `json:"images"`
	Reveals []Names `json:"reveals"`
}

// SceneOf gives the scene of a class.
func SceneOf(v *view.View, request ExcerptRequest) (Excerpt, error) {
	class, p := v.Class(request.Class), v.Result.Process
	if class == nil {
		return Excerpt{}, text.New("view.noSuchClass", "class", request.Class, "name", p.Name)
	}
	captured, isScene := v.Scan.WholeScene(v.Result)
	if !isScene || !request.Whole {
		var err error
		if captured, err = v.Scan.CaptureScene(v.Result, class); err != nil {
			return Excerpt{}, err
		}
	}
	l, err := launch(captured.Scene)
	if err != nil {
		return Excerpt{}, err
	}
	excerpt := Excerpt{Scene: string(captured.Encode()), Class: request.Class, Images: []int{}, Reveals: namesIn(captured.Scene, v.Language)}
	if class != p.Find(class.Name) && class.Def != nil {
		excerpt.Class = l.view.ClassKey(cmp.Or(l.defined[[2]string{captured.ImageNames[class.Def.Image.Container()], class.Name}], class))
	}
	inScene := l.Launched()
	for _, image := range p.Launched() {
		excerpt.Images = append(excerpt.Images, slices.IndexFunc(inScene, func(other *objc.Image) bool { return other.Path == captured.ImageNames[image] }))
	}
	return excerpt, nil
}
