package pictures

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
)

// zoom is how many pixels a picture has for each pixel of a page, along a side.
// Two keeps it sharp on a phone and on paper.
const zoom = 2

// A picture is a PNG file, and what is written in it.
type picture struct {
	png           []byte
	width, height int // in pixels of a page
	description   string
}

const (
	signatureSize = 8
	chunkOverhead = 12 // length, type and checksum
	headerEnd     = signatureSize + chunkOverhead + 13

	// descriptionPrefix starts an iTXt chunk that is uncompressed and names no language.
	descriptionPrefix = "iTXt" + "Description\x00" + "\x00\x00" + "\x00\x00"
)

// encodePicture writes the description into the file, and also the resolution,
// from which Word and LaTeX take its size.
func encodePicture(pixels image.Image, description string) (picture, error) {
	var b bytes.Buffer
	if err := png.Encode(&b, pixels); err != nil {
		return picture{}, err
	}
	perMetre := binary.BigEndian.AppendUint32(nil, zoom*3780) // a page has 96 pixels to the inch
	resolution := chunk(slices.Concat([]byte("pHYs"), perMetre, perMetre, []byte{1}))
	file := slices.Concat(b.Bytes()[:headerEnd], resolution, chunk([]byte(descriptionPrefix+description)), b.Bytes()[headerEnd:])
	size := pixels.Bounds().Size()
	return picture{file, size.X / zoom, size.Y / zoom, description}, nil
}

// chunk frames a chunk's type and data.
func chunk(content []byte) []byte {
	framed := append(binary.BigEndian.AppendUint32(nil, uint32(len(content)-4)), content...)
	return binary.BigEndian.AppendUint32(framed, crc32.ChecksumIEEE(content))
}

// decodePicture reads what encodePicture wrote, unless it is damaged.
func decodePicture(file []byte) (pic picture, ok bool) {
	config, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return picture{}, false
	}
	pic = picture{png: file, width: config.Width / zoom, height: config.Height / zoom}
	for rest := file[signatureSize:]; len(rest) >= chunkOverhead; {
		size := int64(binary.BigEndian.Uint32(rest)) + chunkOverhead
		if size > int64(len(rest)) {
			break
		}
		content := rest[4 : size-4]
		if crc32.ChecksumIEEE(content) != binary.BigEndian.Uint32(rest[size-4:]) {
			break
		}
		if text, found := bytes.CutPrefix(content, []byte(descriptionPrefix)); found {
			pic.description = string(text)
		}
		if string(content) == "IEND" {
			return pic, true
		}
		rest = rest[size:]
	}
	return picture{}, false
}
