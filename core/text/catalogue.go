package text

import (
	"embed"
	"encoding/json"
	"strings"
	"sync"
)

// Language names a catalogue: a folder with one JSON file a topic.
type Language string

// The languages that have a catalogue.
const (
	English Language = "en"
	Chinese Language = "zh"
)

//go:embed en zh
var catalogues embed.FS

// topics holds the files parsed so far. A scan needs few of them, and start-up counts.
var topics sync.Map

// Match picks the catalogue for a BCP 47 tag or a POSIX locale.
func Match(tag string) Language {
	if strings.HasPrefix(strings.ToLower(tag), string(Chinese)) {
		return Chinese
	}
	return English
}

// Topic gives one file of the catalogue, by key. Callers must not change it.
func (l Language) Topic(name string) map[string]string {
	path := string(Match(string(l))) + "/" + name + ".json"
	if entries, ok := topics.Load(path); ok {
		return entries.(map[string]string)
	}
	var entries map[string]string
	if data, err := catalogues.ReadFile(path); err == nil {
		if err := json.Unmarshal(data, &entries); err != nil {
			panic(path + ": " + err.Error())
		}
	}
	topics.Store(path, entries)
	return entries
}

func (l Language) template(code string) string {
	topic, key, _ := strings.Cut(code, ".")
	if template, ok := l.Topic(topic)[key]; ok {
		return template
	}
	return code
}
