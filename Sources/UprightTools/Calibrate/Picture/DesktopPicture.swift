import OrientationCore

/// The picture of the desktop that this process's variables name.
enum DesktopPicture {
    /// The cause for a mirrored picture. Under sudo it comes back as the text of another process.
    static let mirrored: String = "the picture is a mirror image."

    static func topEdge() throws(CommandError) -> SensorOrientation {
        let session = DesktopSession()
        let names = session.isOnBareCompositor ? [] : session.names.map { $0.lowercased() }
        if names.contains("kde") { return try topEdge(among: KScreenOutputs.list()) }
        // phosh also calls itself GNOME, but its compositor is built on wlroots.
        if names.contains("pantheon") || names.contains("gnome") && !names.contains("phosh") {
            return try topEdge(among: MutterOutputs.list())
        }
        let displays: [Display]
        do {
            // `wl_output` alone will not do. Older versions of mutter, and its forks, hide the transform there.
            displays = try session.kind?.open(in: session)?.displays() ?? []
        } catch {
            throw CommandError(error)
        }
        return try topEdge(among: displays)
    }

    /// Goes by the built-in panel, or else by the only output.
    static func topEdge(among displays: [Display]) throws(CommandError) -> SensorOrientation {
        let panels = displays.count == 1 ? displays : displays.filter(\.isBuiltIn)
        guard !panels.isEmpty else { throw .failed("none of the desktop's outputs is a built-in panel.") }
        let lit = panels.filter(\.isOn)
        guard !lit.contains(where: \.isFlipped) else { throw .failed(mirrored) }
        guard let edge = lit.first?.orientation else { throw .failed("the built-in panel shows nothing.") }
        guard lit.allSatisfy({ $0.orientation == edge }) else {
            throw .failed("the built-in panels are not turned the same way.")
        }
        return edge
    }
}
