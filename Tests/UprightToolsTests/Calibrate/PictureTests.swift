import OrientationCore
import Testing

@testable import UprightTools

struct PictureTests {
    private static func output(_ name: String, _ edge: SensorOrientation?) -> Display {
        Display(name: name, isOn: edge != nil, orientation: edge)
    }

    @Test(
        arguments: [(.normal, .topUp), (.leftUp, .leftUp), (.bottomUp, .bottomUp), (.rightUp, .rightUp)]
            as [(SensorOrientation, Pose)])
    func anUprightPictureHasThePanelsEdgeUp(edge: SensorOrientation, pose: Pose) {
        let matrix = MountMatrix.identity.forPanel(underPictureAt: edge)
        #expect(matrix.apply(to: Pose.topUp.reading) == pose.reading)
        #expect(matrix.x.cross(matrix.y) == matrix.z)
    }

    @Test(
        arguments: [
            ([output("HDMI-1", .normal), output("DSI-1", .rightUp)], .rightUp),
            ([output("HDMI-1", .leftUp)], .leftUp), ([], nil),
            ([output("HDMI-1", .normal), output("eDP-1", nil)], nil),
            ([output("HDMI-1", .normal), output("DP-1", .normal)], nil),
            ([output("eDP-1", .normal), output("eDP-2", .bottomUp)], nil),
        ] as [([Display], SensorOrientation?)])
    func onlyAPanelThatIsNotInDoubtGivesTheEdge(outputs: [Display], edge: SensorOrientation?) {
        #expect((try? DesktopPicture.topEdge(among: outputs)) == edge)
    }
}
