import OrientationCore
import UprightLinux
import UprightText

/// Finds the edge of the panel at which the picture's top lies.
///
/// A restriction does not settle that: GNOME and KDE ignore it in laptop mode, and so does a console.
struct Picture {
    let daemon: DaemonConnection
    /// What the owner has said, with `--picture`.
    let statedEdge: SensorOrientation?

    private let session: UserSession = UserSession()

    /// Whether the machine can show a picture at all.
    private static var hasScreen: Bool {
        Files.names(in: "/sys/class/drm").contains { $0.hasPrefix("card") }
            || Files.exists("/sys/class/graphics/fb0")
    }

    /// A report to the daemon has only the edge, so the desktop is asked.
    private var isMirrored: Bool {
        guard session.kind == .desktop else { return false }
        do {
            _ = try session.pictureEdge()
            return false
        } catch {
            return error.description.holds(DesktopPicture.mirrored)
        }
    }

    func topEdge() throws(CommandError) -> SensorOrientation {
        if let statedEdge { return statedEdge }
        let status = try daemon.status()
        if session.kind != .console, let reported = status.screen, !isMirrored { return reported }
        // Without a picture, the owner has only the case to go by.
        if session.kind != .desktop, !Self.hasScreen { return status.panelOrientation }
        do {
            return try session.pictureEdge()
        } catch {
            throw .failed(
                "cannot tell which way up the picture is: \(error) Nothing was changed. If you know at which edge "
                    + "of the panel the picture's top lies, give it with --picture. An unrotated picture is 'normal'."
            )
        }
    }
}

extension MountMatrix {
    /// Turns a matrix that was measured in the picture's axes into one for the panel's.
    func forPanel(underPictureAt topEdge: SensorOrientation) -> MountMatrix {
        (0..<topEdge.quarterTurns).reduce(self) { matrix, _ in
            MountMatrix(x: .zero - matrix.y, y: matrix.x, z: matrix.z)
        }
    }
}
