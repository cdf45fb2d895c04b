//! The Python class `Rules`.

use gostop_core::{self as core, Rotation};
use prost::Message;
use pyo3::prelude::*;

use crate::error::Result;
use crate::wire::{self, FromWire, ToWire, pb};

/// A checked set of options.
#[pyclass(module = "gostop_service._core", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct Rules(pub core::Rules);

#[pymethods]
impl Rules {
    #[staticmethod]
    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }

    #[staticmethod]
    fn from_proto(rules: &[u8]) -> Result<Self> {
        Ok(Self(core::Rules::from_wire(wire::decode::<pb::Rules>(rules)?)?))
    }

    fn to_json(&self) -> String {
        self.0.to_string()
    }

    fn to_proto(&self) -> Vec<u8> {
        self.0.to_wire().encode_to_vec()
    }

    #[getter]
    fn preset(&self) -> &'static str {
        self.0.preset().name()
    }

    #[getter]
    fn min_seats(&self) -> usize {
        *self.0.seats().start()
    }

    #[getter]
    fn max_seats(&self) -> usize {
        *self.0.seats().end()
    }

    #[getter]
    fn table_seats(&self) -> usize {
        self.0.table_seats()
    }

    fn lineup(&self, order: Vec<i64>) -> Result<Vec<i32>> {
        Ok(Rotation::new(&Vec::from_wire(order)?)?.lineup(&self.0).to_wire())
    }

    fn __repr__(&self) -> String {
        let preset = self.0.preset();
        let text = if self.0 == preset.into() { preset.to_string() } else { self.to_json() };
        format!("Rules.parse('{text}')")
    }
}
