//! Windows made with xcb and no toolkit, as an app with an event loop of its own would hand them over.

use crate::sample::*;
use raw_window_handle::*;
use std::{ffi::CString, num::NonZeroU32, ptr::NonNull, sync::Arc};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, CreateWindowAux, ImageFormat, WindowClass,
};
use x11rb::{wrapper::ConnectionExt as _, xcb_ffi::XCBConnection};

pub struct Desktop {
    /// Never closed: EGL keeps a display by its connection's address, which a new one could reuse.
    connection: &'static XCBConnection,
    /// Windows open on the left and on the right in turn.
    next_x: std::cell::Cell<i16>,
    _display: X11,
}

pub struct RawWindow {
    connection: &'static XCBConnection,
    id: u32,
}

impl HasDisplayHandle for RawWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        let handle =
            XcbDisplayHandle::new(NonNull::new(self.connection.get_raw_xcb_connection()), 0);
        // SAFETY: the connection is never closed.
        Ok(unsafe { DisplayHandle::borrow_raw(handle.into()) })
    }
}

impl HasWindowHandle for RawWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let mut handle = XcbWindowHandle::new(NonZeroU32::new(self.id).unwrap());
        handle.visual_id = NonZeroU32::new(self.connection.setup().roots[0].root_visual);
        // SAFETY: the window lives as long as `self`.
        Ok(unsafe { WindowHandle::borrow_raw(handle.into()) })
    }
}

impl Drop for RawWindow {
    fn drop(&mut self) {
        _ = self.connection.destroy_window(self.id).map(|request| request.check());
    }
}

pub struct TestWindow {
    pub surface: Surface,
    pub raw: Arc<RawWindow>,
}

impl Desktop {
    pub fn start() -> Self {
        let display = X11::start();
        let (connection, _) =
            XCBConnection::connect(Some(&CString::new(display.name()).unwrap())).unwrap();
        Self { connection: Box::leak(Box::new(connection)), next_x: 0.into(), _display: display }
    }

    /// It bypasses the window manager, so that a change has happened once the server has answered.
    pub fn window(&self, [width, height]: [u32; 2]) -> TestWindow {
        let (connection, x) = (self.connection, self.next_x.replace(300 - self.next_x.get()));
        let (id, root) = (connection.generate_id().unwrap(), connection.setup().roots[0].root);
        let unmanaged = CreateWindowAux::new().override_redirect(1);
        connection
            .create_window(
                0,
                id,
                root,
                x,
                0,
                width as u16,
                height as u16,
                0,
                WindowClass::INPUT_OUTPUT,
                0,
                &unmanaged,
            )
            .unwrap();
        let raw = Arc::new(RawWindow { connection, id });
        let window = TestWindow { surface: Surface::new(raw.clone(), [width, height]), raw };
        window.surface.set_samples(1);
        window.show(true);
        window
    }
}

impl TestWindow {
    pub fn show(&self, shown: bool) {
        let RawWindow { connection, id } = *self.raw;
        if shown { connection.map_window(id) } else { connection.unmap_window(id) }.unwrap();
        connection.sync().unwrap();
    }

    /// Resizes the window, and does not tell the surface.
    pub fn resize(&self, [width, height]: [u32; 2]) {
        let RawWindow { connection, id } = *self.raw;
        connection
            .configure_window(id, &ConfigureWindowAux::new().width(width).height(height))
            .unwrap();
        connection.sync().unwrap();
    }

    pub fn screenshot(&self) -> RgbaImage {
        let RawWindow { connection, id } = *self.raw;
        let geometry = connection.get_geometry(id).unwrap().reply().unwrap();
        let image = connection
            .get_image(ImageFormat::Z_PIXMAP, id, 0, 0, geometry.width, geometry.height, !0)
            .unwrap();
        let rgba = image
            .reply()
            .unwrap()
            .data
            .chunks(4)
            .flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255])
            .collect();
        RgbaImage::from_raw(geometry.width.into(), geometry.height.into(), rgba).unwrap()
    }

    /// Draws until the window shows `expected`.
    #[track_caller]
    pub fn expect(
        &self,
        renderer: &mut Renderer,
        expected: &RgbaImage,
        draw: impl Fn(&mut Frame, &Surface),
    ) {
        eventually("the window to show the picture", || {
            let mut frame = renderer.frame();
            draw(&mut frame, &self.surface);
            frame.finish().unwrap();
            renderer.wait().unwrap();
            (self.screenshot() == *expected).then_some(())
        });
    }

    #[track_caller]
    pub fn expect_sample(&self, renderer: &mut Renderer) {
        let sample = Sample::new();
        let expected = sample.picture(renderer, self.surface.size());
        self.expect(renderer, &expected, |frame, surface| sample.draw(frame, surface));
    }
}
