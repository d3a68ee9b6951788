package handlers

import "github.com/go-chi/chi/v5"

func (s *Server) planRoutes(chi.Router) {}
