package core

import (
	"path"
	"slices"

	"catscan/core/objc"
)

// markNamesakes marks the images and libraries of a group that share a file name, so that reports show their folders.
func (r *reader) markNamesakes(group readGroup) {
	images := r.images(slices.Concat(group.Slices, group.Static))
	for _, link := range group.links {
		if link.Linked {
			images = append(images, link.Library.Image)
		}
	}
	first := make(map[string]*objc.Image, len(images))
	for _, image := range images {
		name := path.Base(image.Path)
		if other := first[name]; other == nil {
			first[name] = image
		} else if other != image {
			other.Namesake, image.Namesake = true, true
		}
	}
}
