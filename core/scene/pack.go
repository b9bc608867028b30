package scene

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"catscan/core/text"
)

// LinkVersion is the newest form of a packed scene: "1.", then zlib in unpadded base64url.
const LinkVersion = 1

// The limits on a packed scene: its length, which keeps a URL within what every browser takes, and its JSON's size.
const (
	MaxLinkLength = 60_000
	MaxLinkSize   = 2 << 20
)

// Pack writes the scene for a URL's fragment. Its error is a text.Message.
func (s *Scene) Pack() (string, error) {
	data, _ := json.Marshal(s.inOldestVersion()) // every field has a JSON form
	var deflated bytes.Buffer
	writer := zlib.NewWriter(&deflated)
	_, _ = writer.Write(data) // a Buffer takes everything
	_ = writer.Close()
	packed := strconv.Itoa(LinkVersion) + "." + base64.RawURLEncoding.EncodeToString(deflated.Bytes())
	if len(packed) > MaxLinkLength || len(data) > MaxLinkSize {
		return "", text.New("scene.noLink", "limit", MaxLinkLength)
	}
	return packed, nil
}

// Unpack reads what Pack writes. Its error is a text.Message.
func Unpack(packed string) (*Scene, error) {
	prefix, payload, _ := strings.Cut(packed, ".")
	switch version, err := strconv.Atoi(prefix); {
	case err != nil || version < 1:
		return nil, text.New("scene.badLink")
	case version > LinkVersion:
		return nil, text.New("scene.newerLink", "version", version, "known", LinkVersion)
	case len(packed) > MaxLinkLength:
		return nil, text.New("scene.hugeLink", "limit", MaxLinkSize>>20)
	}
	inflated, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(payload)))
	if err != nil {
		return nil, text.New("scene.badLink")
	}
	switch data, err := io.ReadAll(io.LimitReader(inflated, MaxLinkSize+1)); {
	case len(data) > MaxLinkSize:
		return nil, text.New("scene.hugeLink", "limit", MaxLinkSize>>20)
	case err != nil:
		return nil, text.New("scene.badLink")
	default:
		return Parse(data)
	}
}
