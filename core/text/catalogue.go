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
var topics = struct {
	sync.Mutex
	parsed map[topicKey]map[string]string
}{parsed: map[topicKey]map[string]string{}}

type topicKey struct {
	language Language
	name     string
}

// Match picks the catalogue for a BCP 47 tag or a POSIX locale.
func Match(tag string) Language {
	if strings.HasPrefix(strings.ToLower(tag), string(Chinese)) {
		return Chinese
	}
	return English
}

// Topic gives one file of the catalogue, by key. Callers must not change it.
func (l Language) Topic(name string) map[string]string {
	key := topicKey{Match(string(l)), name}
	topics.Lock()
	defer topics.Unlock()
	if entries, ok := topics.parsed[key]; ok {
		return entries
	}
	path := string(key.language) + "/" + name + ".json"
	var entries map[string]string
	if data, err := catalogues.ReadFile(path); err == nil {
		if err := json.Unmarshal(data, &entries); err != nil {
			panic(path + ": " + err.Error())
		}
	}
	topics.parsed[key] = entries
	return entries
}

func (l Language) template(code string) string {
	topic, key, _ := strings.Cut(code, ".")
	if template, ok := l.Topic(topic)[key]; ok {
		return template
	}
	return code
}
