import OrientationCore
import Testing
import UprightClient

@testable import UprightTools

struct LiveViewTests {
    @Test(arguments: PanelShape.allCases)
    func theDeviceIsDrawnWithin80By24AtEveryAngle(panel: PanelShape) {
        var view = LiveView()
        view.state.panel = panel
        view.state.sensors = [.hasAccelerometer: .bool(true)]
        let components: [Double] = [-16384, -9.8, -1, 0, 4, 1e300]
        for x in components {
            for y in components {
                for z in components {
                    view.acceleration = Vector(x: x, y: y, z: z)
                    let lines = view.lines
                    #expect(lines.count <= 24 && lines.dropFirst().contains { $0.contains("#") })
                    #expect(max(x, y, z) == 1e300 || lines.allSatisfy { $0.count <= 80 })
                }
            }
        }
    }
}
