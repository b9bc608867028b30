package core

import (
	"cmp"
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/scene"
	"catscan/core/text"
)

// OpenScene analyses a scene that is in no file. Its error is a text.Message.
func OpenScene(s *scene.Scene) (*Scan, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	l, problem := sceneLaunch(s, "")
	if !problem.IsZero() {
		return nil, problem
	}
	return checkAll(&input.Set{}, []launch{l}, origin.New(), Options{Loader: dyld.Dyld4}), nil
}

// sceneLaunches gives a launch for each scene among the files, and the scenes that have none.
func sceneLaunches(files *input.Set, options Options) (launches []launch, left input.LeftOut) {
	for _, file := range files.Files {
		if file.Kind != input.Scene {
			continue
		}
		arch, platform := file.Scene.Architecture(), cmp.Or(file.Scene.Platform, objc.IOS)
		if cmp.Or(options.Arch, arch) != arch || cmp.Or(options.Platform, platform) != platform {
			reason := text.New("scan.skippedTarget", "archs", []string{arch}, "platform", string(platform))
			left.Skipped = append(left.Skipped, input.Notice{Path: file.Path, Reason: reason})
		} else if l, problem := sceneLaunch(file.Scene, file.Path); problem.IsZero() {
			launches = append(launches, l)
		} else {
			left.Unread = append(left.Unread, input.Notice{Path: file.Path, Reason: problem})
		}
	}
	return launches, left
}

// sceneLaunch refuses a scene whose superclasses form a cycle, which only shows once they are bound.
func sceneLaunch(s *scene.Scene, file string) (launch, text.Message) {
	graph := sceneGraph(s)
	if problems := dyld.New(graph, dyld.Dyld4).Problems; len(problems) > 0 {
		return launch{}, text.New("scene.cycle", "image", problems[0].Image.Name())
	}
	return launch{graph: graph, file: file, scene: s}, text.Message{}
}

func sceneGraph(from *scene.Scene) *plan.Graph {
	images := from.Build()
	graph := &plan.Graph{
		Target: plan.Target{Arch: images[0].Arch, Platform: images[0].Platform},
		Name:   plan.LibrariesName, Edges: map[*objc.Image][]plan.Edge{},
	}
	libraries := map[string]*objc.Image{}
	for index, image := range images {
		switch {
		case image.Kind == objc.Executable:
			graph.Main, graph.Name = image, image.Path
		case image.Kind.Static():
			graph.Static = append(graph.Static, image.Container())
		default:
			libraries[image.Path] = image
			if graph.Main == nil && !from.Images[index].Dlopen {
				graph.Edges[nil] = append(graph.Edges[nil], plan.Edge{Link: objc.Link{Name: image.Path}, To: image})
			}
		}
	}
	graph.Static = slices.Compact(graph.Static)
	linked := map[*objc.Image]bool{graph.Main: true}
	for _, image := range images {
		for _, link := range image.Links {
			graph.Edges[image] = append(graph.Edges[image], plan.Edge{Link: link, To: libraries[link.Name]})
			if libraries[link.Name] == nil && !objc.SystemPath(link.Name) && !slices.Contains(graph.Missing, link.Name) {
				graph.Missing = append(graph.Missing, link.Name)
			}
		}
	}
	for waiting := []*objc.Image{graph.Main}; len(waiting) > 0; waiting = waiting[1:] {
		for _, edge := range graph.Edges[waiting[0]] {
			if edge.To != nil && !linked[edge.To] {
				linked[edge.To], waiting = true, append(waiting, edge.To)
			}
		}
	}
	graph.Embedded = slices.DeleteFunc(images, func(image *objc.Image) bool { return image.Kind != objc.Dylib || linked[image] })
	return graph
}
