package core

import (
	"cmp"
	"path"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/report"
	"catscan/core/scene"
	"catscan/core/text"
)

// OpenScene analyses a scene that is in no file. Its error is a text.Message.
func OpenScene(s *scene.Scene) (*Scan, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	scan := &Scan{files: &input.Set{}, evidence: origin.New()}
	if problem := scan.addScene(s, dyld.Dyld4); !problem.IsZero() {
		return nil, problem
	}
	return scan, nil
}

// addScenes makes a process of each scene among the files.
func (s *Scan) addScenes(options Options) {
	for _, file := range s.files.Files {
		if file.Kind != input.Scene {
			continue
		}
		arch, platform := file.Scene.Architecture(), cmp.Or(file.Scene.Platform, objc.IOS)
		if cmp.Or(options.Arch, arch) != arch || cmp.Or(options.Platform, platform) != platform {
			reason := text.New("scan.skippedTarget", "archs", []string{arch}, "platform", string(platform))
			s.Skipped = append(s.Skipped, report.Notice{Path: file.Path, Reason: reason})
		} else if problem := s.addScene(file.Scene, options.Loader); !problem.IsZero() {
			s.Unread = append(s.Unread, report.Notice{Path: file.Path, Reason: problem})
		}
	}
}

func (s *Scan) addScene(from *scene.Scene, loader dyld.Loader) text.Message {
	p := dyld.New(sceneGraph(from), loader)
	if len(p.Problems) > 0 {
		return text.New("scene.cycle", "image", p.Problems[0].Image.Name())
	}
	result := check.Run(p, s.evidence, nil)
	if s.scenes == nil {
		s.scenes = map[*check.Result]*scene.Scene{}
	}
	s.Results, s.scenes[result] = append(s.Results, result), from
	return text.Message{}
}

// sceneFile gives the path of the scene that a result came from, or "".
func (s *Scan) sceneFile(result *check.Result) string {
	for _, file := range s.files.Files {
		if file.Kind == input.Scene && file.Scene == s.scenes[result] {
			return file.Path
		}
	}
	return ""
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
			graph.Main, graph.Name = image, path.Base(image.Path)
		case image.Kind.Static():
			graph.Static = append(graph.Static, image.Container())
		default:
			if libraries[image.Path] = image; graph.Main == nil && !from.Images[index].Dlopen {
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
