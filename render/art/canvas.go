// Package art draws the game's pictures: tile emojis, animated replays, charts and boards.
// They hold numbers and symbols but no words, so that they serve every language.
//
// Every function draws from scratch and keeps nothing, so all are safe for concurrent use and
// cost no memory between calls.
package art

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
)

// rgb is an opaque colour, 0xRRGGBB.
type rgb uint32

func (c rgb) RGBA() (r, g, b, a uint32) { return c.withAlpha(0xFF).RGBA() }

func (c rgb) withAlpha(alpha uint8) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: alpha}
}

// toward is the colour that lies a share of the way from c to other.
func (c rgb) toward(other rgb, share float64) rgb {
	var mixed rgb
	for shift := 0; shift < 24; shift += 8 {
		mixed |= rgb(math.Round(between(float64(c>>shift&0xFF), float64(other>>shift&0xFF), share))) << shift
	}
	return mixed
}

func between(from, to, share float64) float64 { return from + (to-from)*share }

// point is a place in pixels, with y growing downward.
type point struct{ x, y float64 }

// moved is the point after some times a step.
func (p point) moved(step point, times float64) point {
	return point{p.x + times*step.x, p.y + times*step.y}
}

func (p point) distanceToSegment(a, b point) float64 {
	dx, dy := b.x-a.x, b.y-a.y
	share := 0.0
	if a != b {
		share = clamp(((p.x-a.x)*dx+(p.y-a.y)*dy)/(dx*dx+dy*dy), 0, 1)
	}
	return math.Hypot(a.x+share*dx-p.x, a.y+share*dy-p.y)
}

func clamp(value, low, high float64) float64 { return min(max(value, low), high) }

// path is points joined by straight lines.
type path []point

type box struct{ left, top, right, bottom float64 }

func boxOf(r image.Rectangle) box {
	return box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }
func (b box) centre() point   { return point{(b.left + b.right) / 2, (b.top + b.bottom) / 2} }

func (b box) inset(by float64) box { return box{b.left + by, b.top + by, b.right - by, b.bottom - by} }

// pixels is every pixel that the box touches.
func (b box) pixels() image.Rectangle {
	return image.Rect(int(math.Floor(b.left)), int(math.Floor(b.top)), int(math.Ceil(b.right)), int(math.Ceil(b.bottom)))
}

// canvas paints shapes with smooth edges. It starts transparent.
type canvas struct{ *image.RGBA }

func newCanvas(width, height int) canvas {
	return canvas{image.NewRGBA(image.Rect(0, 0, width, height))}
}

func (c canvas) roundedBox(b box, radius float64, ink color.Color) {
	core := b.inset(radius)
	distance := func(p point) float64 {
		return math.Hypot(max(core.left-p.x, p.x-core.right, 0), max(core.top-p.y, p.y-core.bottom, 0)) - radius
	}
	// Only the border has edges to smooth. The middle of a large box is far quicker to fill plainly.
	all, middle := b.pixels(), core.pixels().Inset(1)
	for _, side := range []image.Rectangle{
		image.Rect(all.Min.X, all.Min.Y, all.Max.X, middle.Min.Y),
		image.Rect(all.Min.X, middle.Max.Y, all.Max.X, all.Max.Y),
		image.Rect(all.Min.X, middle.Min.Y, middle.Min.X, middle.Max.Y),
		image.Rect(middle.Max.X, middle.Min.Y, all.Max.X, middle.Max.Y),
	} {
		mask := image.NewAlpha(side)
		cover(mask, side, distance)
		c.paint(mask, ink)
	}
	draw.Draw(c.RGBA, middle, image.NewUniform(ink), image.Point{}, draw.Over)
}

func (c canvas) disc(centre point, radius float64, ink color.Color) {
	c.stroke(2*radius, ink, path{centre, centre})
}

// stroke follows the paths with a round pen. They share one mask, so that crossings do not darken.
func (c canvas) stroke(weight float64, ink color.Color, paths ...path) {
	reach := func(a, b point) image.Rectangle {
		return box{min(a.x, b.x), min(a.y, b.y), max(a.x, b.x), max(a.y, b.y)}.inset(-weight / 2).pixels()
	}
	var bounds image.Rectangle
	for _, points := range paths {
		for _, p := range points {
			bounds = bounds.Union(reach(p, p))
		}
	}
	mask := image.NewAlpha(bounds)
	for _, points := range paths {
		for i := 1; i < len(points); i++ {
			a, b := points[i-1], points[i]
			cover(mask, reach(a, b), func(p point) float64 { return p.distanceToSegment(a, b) - weight/2 })
		}
	}
	c.paint(mask, ink)
}

// cover adds a shape to a mask. The shape is given as the distance to its edge, negative inside.
func cover(mask *image.Alpha, area image.Rectangle, distance func(point) float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			coverage := clamp(0.5-distance(point{float64(x) + 0.5, float64(y) + 0.5}), 0, 1)
			pixel := &mask.Pix[mask.PixOffset(x, y)]
			*pixel = max(*pixel, uint8(coverage*0xFF))
		}
	}
}

func (c canvas) paint(mask *image.Alpha, ink color.Color) {
	draw.DrawMask(c.RGBA, mask.Rect, image.NewUniform(ink), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

func (c canvas) clear(ink color.Color) {
	draw.Draw(c.RGBA, c.Rect, image.NewUniform(ink), image.Point{}, draw.Src)
}

func (c canvas) png() ([]byte, error) {
	var file bytes.Buffer
	if err := png.Encode(&file, c.RGBA); err != nil {
		return nil, fmt.Errorf("encode PNG: %w", err)
	}
	return file.Bytes(), nil
}
