import CGtk

extension Maze {
    /// Draws the maze as large as it fits, in the middle of an area of pixels.
    func draw(on cairo: OpaquePointer?, area: SIMD2<Double>) {
        let scale = (area / SIMD2<Double>(Self.size)).min()
        let margin = (area - SIMD2<Double>(Self.size) * scale) / 2
        cairo_translate(cairo, margin.x, margin.y)
        cairo_scale(cairo, scale, scale)

        cairo_set_source_rgb(cairo, 0.93, 0.85, 0.7)
        cairo_paint(cairo)
        let cells = (0..<Self.size.y).flatMap { y in (0..<Self.size.x).map { SIMD2($0, y) } }
        cairo_set_source_rgb(cairo, 0.35, 0.24, 0.14)
        for wall in cells.filter(Self.isWall) { cairo_rectangle(cairo, Double(wall.x), Double(wall.y), 1, 1) }
        cairo_fill(cairo)
        cairo_set_source_rgb(cairo, 0, 0, 0)
        for hole in cells.filter(Self.isHole) { fillCircle(on: cairo, at: SIMD2<Double>(hole) + 0.5) }
        cairo_set_source_rgb(cairo, 0.2, 0.4, 0.8)
        fillCircle(on: cairo, at: ball)
    }

    private func fillCircle(on cairo: OpaquePointer?, at centre: SIMD2<Double>) {
        cairo_arc(cairo, centre.x, centre.y, Self.ballRadius, 0, 2 * .pi)
        cairo_fill(cairo)
    }
}
